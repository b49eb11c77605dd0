import java.util.Scanner;

public class Homework {
    static class Weight {
        public static void main(String[] arguments) {
            Scanner keyboard = new Scanner(System.in);
            int feet = keyboard.nextInt(), inches = keyboard.nextInt();
            System.out.println(110 + 5 * (12 * feet + inches - 60) + " pounds");
        }
    }
}
