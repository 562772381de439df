import com.ctrip.framework.apollo.Config;
import com.ctrip.framework.apollo.ConfigService;
import java.io.IOException;
import java.util.Set;
import java.util.stream.Collectors;

/** Follows a namespace until its input ends. Arguments: URL APP SECRET CACHE_FOLDER [NAMESPACE LABEL]. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) throws IOException {
        System.setProperty("apollo.meta", arguments[0]);
        System.setProperty("app.id", arguments[1]);
        System.setProperty("apollo.access-key.secret", arguments[2]);
        System.setProperty("apollo.cache-dir", arguments[3]);
        System.setProperty("host.ip", "127.0.0.1");
        if (arguments.length > 4) {
            System.setProperty("apollo.label", arguments[5]);
        }

        Config config = ConfigService.getConfig(arguments.length > 4 ? arguments[4] : "application");
        config.addChangeListener(event -> report("change", event.changedKeys(), config));
        report("loaded", config.getPropertyNames(), config);
        System.in.readAllBytes();
        System.exit(0);
    }

    private static void report(String what, Set<String> keys, Config config) {
        System.out.println(keys.stream()
                .sorted()
                .map(key -> " " + key + "=" + config.getProperty(key, "-"))
                .collect(Collectors.joining("", what, "")));
    }
}
