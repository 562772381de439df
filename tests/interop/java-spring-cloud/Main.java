import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.cloud.config.server.EnableConfigServer;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.env.PropertySource;

/**
 * With arguments, Spring Cloud Config's own server. Without, it starts a Spring Boot client for each line of arguments
 * on standard input, and prints the properties that the client got from its server as a line of JSON.
 */
public final class Main {
    private Main() {
    }

    @EnableAutoConfiguration
    @EnableConfigServer
    static class Server {
    }

    static class Client {
    }

    private static Map<String, String> propertiesOfClient(String[] arguments) {
        SpringApplication application = new SpringApplication(Client.class);
        application.setWebApplicationType(WebApplicationType.NONE);
        application.setRegisterShutdownHook(false);
        Map<String, String> properties = new TreeMap<>();
        try (ConfigurableApplicationContext context = application.run(arguments)) {
            for (PropertySource<?> source : context.getEnvironment().getPropertySources()) {
                if (source.getName().startsWith("configserver:")
                        && source instanceof EnumerablePropertySource<?> listed) {
                    for (String name : listed.getPropertyNames()) {
                        properties.putIfAbsent(name, String.valueOf(listed.getProperty(name)));
                    }
                }
            }
        } catch (RuntimeException error) {
            properties.put("failure", String.valueOf(error.getCause() == null ? error : error.getCause()));
        }
        return properties;
    }

    public static void main(String[] arguments) throws IOException {
        if (arguments.length > 0) {
            SpringApplication.run(Server.class, arguments);
            return;
        }
        System.setProperty("org.springframework.boot.logging.LoggingSystem", "none");
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            System.out.println("RESULT " + new ObjectMapper().writeValueAsString(propertiesOfClient(line.split(" "))));
        }
    }
}
