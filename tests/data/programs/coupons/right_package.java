package cs101.week3;

import java.util.Scanner;

class Counter { static int bars(int coupons) { return coupons / 10; } }

/* public class Draft { */
public class Arcade {
    public static void main(String[] args) {
        System.out.print("Number of coupons {0 or more}: ");
        int coupons = new Scanner(System.in).nextInt();
        System.out.println("Candy bars = " + Counter.bars(coupons));
        System.out.println("Gumballs = " + coupons % 10 / 3);
    }
}
