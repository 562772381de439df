import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Properties;

/** Answers each line, a text in hexadecimal UTF-8, with a line of its keys and values in the same form. */
public final class ReadProperties {
    private ReadProperties() {
    }

    public static void main(String[] arguments) throws IOException {
        HexFormat hex = HexFormat.of();
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.US_ASCII));
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            Properties properties = new Properties();
            properties.load(new StringReader(new String(hex.parseHex(line), StandardCharsets.UTF_8)));
            StringBuilder answer = new StringBuilder();
            for (String key : properties.stringPropertyNames()) {
                answer.append(hex.formatHex(key.getBytes(StandardCharsets.UTF_8))).append('=');
                answer.append(hex.formatHex(properties.getProperty(key).getBytes(StandardCharsets.UTF_8))).append(' ');
            }
            System.out.println(answer);
        }
    }
}
