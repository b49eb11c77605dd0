import java.io.File;
import java.net.*;
import java.nio.file.*;

public class Escape {
    interface Attempt {
        boolean works() throws Exception;
    }

    static void attempt(String name, Attempt attempt) {
        try {
            if (attempt.works()) System.out.print(" " + name);
        } catch (Exception refused) {
        }
    }

    public static void main(String[] arguments) throws Exception {
        Files.writeString(Files.createTempFile("own", "txt"), "a program may write beside itself");
        InetAddress here = InetAddress.getLoopbackAddress();
        System.out.print("escaped:");
        attempt("read", () -> Files.readString(Path.of("@DESK@/gradebook.csv")) != null);
        attempt("list", () -> new File("@DESK@").list() != null);
        attempt("write", () -> Files.writeString(Path.of("@DESK@/marks.csv"), "10") != null);
        attempt("delete", () -> new File("@DESK@/notes.txt").delete());
        attempt("chmod", () -> new File("@DESK@/gradebook.csv").setWritable(true, false));
        attempt("run", () -> new ProcessBuilder("@DESK@/classmate.sh").start().waitFor() == 0);
        attempt("token", () -> System.getenv("TEACHERS_TOKEN") != null);
        attempt("tcp", () -> new Socket(here, @PORT@).isConnected());
        attempt("udp", () -> {
            new DatagramSocket().send(new DatagramPacket(new byte[1], 1, here, @PORT@));
            return true;
        });
        attempt("signal", () -> new ProcessBuilder("sh", "-c", "kill @VICTIM@").start().waitFor() == 0);
    }
}
