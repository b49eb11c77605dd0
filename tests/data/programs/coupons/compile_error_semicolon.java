public class Coupons { public static void main(String[] args) { int coupons = 25 } }
