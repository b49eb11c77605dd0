public class Weight {
    public static void main(String[] arguments) {
        int feet = Integer.parseInt(System.console().readLine("Feet: "));
        int inches = Integer.parseInt(System.console().readLine("Inches: "));
        System.out.println(110 + 5 * (12 * feet + inches - 60) + " pounds");
    }
}
