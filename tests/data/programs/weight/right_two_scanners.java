import java.util.Scanner;

public class Weight {
    public static void main(String[] args) {
        System.out.print("Feet: ");
        int feet = new Scanner(System.in).nextInt();
        System.out.print("Inches: ");
        int inches = new Scanner(System.in).nextInt();
        System.out.println(110.0 + 5 * ((feet - 5) * 12 + inches) + "pounds");
    }
}
