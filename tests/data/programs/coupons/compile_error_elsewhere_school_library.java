import hsa.Console;
public class Coupons { public static void main(String[] a) {
Console c = new Console(); int n = c.readInt(); c.println("Candy bars: " + n/10); c.println("Gumballs: " + n%10/3);
} }
