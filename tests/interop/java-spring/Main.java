import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import org.springframework.boot.env.PropertiesPropertySourceLoader;
import org.springframework.boot.env.PropertySourceLoader;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.env.PropertySource;
import org.springframework.core.io.FileSystemResource;

/** Prints each property of a file as Spring Boot loads it: its name and value in hexadecimal. */
public final class Main {
    private Main() {
    }

    private static String hex(Object text) {
        return HexFormat.of().formatHex(String.valueOf(text).getBytes(StandardCharsets.UTF_8));
    }

    public static void main(String[] arguments) throws IOException {
        String file = arguments[0];
        PropertySourceLoader loader =
            file.endsWith(".properties") ? new PropertiesPropertySourceLoader() : new YamlPropertySourceLoader();
        for (PropertySource<?> source : loader.load(file, new FileSystemResource(file))) {
            for (String name : ((EnumerablePropertySource<?>) source).getPropertyNames()) {
                System.out.println(hex(name) + "=" + hex(source.getProperty(name)));
            }
        }
    }
}
