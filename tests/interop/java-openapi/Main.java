import com.ctrip.framework.apollo.openapi.client.ApolloOpenApiClient;
import com.ctrip.framework.apollo.openapi.dto.NamespaceReleaseDTO;
import com.ctrip.framework.apollo.openapi.dto.OpenAppDTO;
import com.ctrip.framework.apollo.openapi.dto.OpenAppNamespaceDTO;
import com.ctrip.framework.apollo.openapi.dto.OpenClusterDTO;
import com.ctrip.framework.apollo.openapi.dto.OpenCreateAppDTO;
import com.ctrip.framework.apollo.openapi.dto.OpenItemDTO;
import com.ctrip.framework.apollo.openapi.dto.OpenReleaseDTO;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Makes every call of the Open API client, with a pause for the server to restart. Arguments: URL TOKEN. */
public final class Main {
    private static final String APP = "scripted";
    private static final String ENV = "DEV";
    private static final String CLUSTER = "default";
    private static final String NAME = "application";
    private static final String USER = "jenkins";

    private final ApolloOpenApiClient client;

    private Main(String url, String token) {
        client = ApolloOpenApiClient.newBuilder().withPortalUrl(url).withToken(token).withReadTimeout(60_000).build();
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Main script = new Main(arguments[0], arguments[1]);
        script.create();
        script.edit();
        System.out.println("edited");
        System.in.read();
        // The client tests a pooled connection only when that has been idle for two seconds.
        Thread.sleep(2100);
        script.release();
        System.out.println("released");
    }

    private void create() {
        OpenAppDTO app = new OpenAppDTO();
        app.setAppId(APP);
        app.setName("Scripted");
        app.setOrgId("ORG");
        app.setOrgName("Our team");
        app.setOwnerName(USER);
        app.setOwnerEmail("jenkins@example.com");
        OpenCreateAppDTO creation = new OpenCreateAppDTO();
        creation.setApp(app);
        creation.setAssignAppRoleToSelf(true);
        client.createApp(creation);
        expect(client.getAppsByIds(List.of(APP, "unknown")).get(0).getName(), "Scripted");
        expect(client.getAllApps().size(), 1);
        expect(client.getAuthorizedApps().size(), 1);
        expect(client.getOrganizations().get(0).getOrgName(), "Our team");

        OpenClusterDTO cluster = new OpenClusterDTO();
        cluster.setAppId(APP);
        cluster.setName("east");
        cluster.setDataChangeCreatedBy(USER);
        expect(client.createCluster(ENV, cluster).getName(), "east");
        expect(client.getCluster(APP, ENV, "east").getAppId(), APP);
        expect(client.getEnvClusterInfo(APP).get(0).getClusters().size(), 2);

        OpenAppNamespaceDTO shared = new OpenAppNamespaceDTO();
        shared.setAppId(APP);
        shared.setName("rates");
        shared.setFormat("json");
        shared.setPublic(true);
        shared.setDataChangeCreatedBy(USER);
        expect(client.createAppNamespace(shared).getName(), "ORG.rates.json");
        expect(client.getNamespace(APP, ENV, "east", "ORG.rates.json").isPublic(), true);
        expect(client.getNamespaces(APP, ENV, CLUSTER).size(), 2);
        expect(client.getNamespaceLock(APP, ENV, CLUSTER, NAME).isLocked(), false);
        expect(client.getInstanceCountByNamespace(APP, ENV, CLUSTER, NAME), 0);
    }

    private void edit() {
        expect(client.getLatestActiveRelease(APP, ENV, CLUSTER, NAME), null);
        expect(client.createItem(APP, ENV, CLUSTER, NAME, item("a b", "1")).getValue(), "1");
        client.updateItem(APP, ENV, CLUSTER, NAME, item("a b", "早安"));
        client.createOrUpdateItem(APP, ENV, CLUSTER, NAME, item("x/y?", "2"));
        client.createOrUpdateItem(APP, ENV, CLUSTER, NAME, item("gone", "3"));
        client.removeItem(APP, ENV, CLUSTER, NAME, "gone", USER);
        expect(client.getItem(APP, ENV, CLUSTER, NAME, "gone"), null);
    }

    private void release() {
        OpenItemDTO read = client.getItem(APP, ENV, CLUSTER, NAME, "x/y?");
        expect(read.getValue(), "2");
        expect(read.getDataChangeCreatedTime() != null, true);
        expect(client.findItemsByNamespace(APP, ENV, CLUSTER, NAME, 1, 1).getContent().get(0).getKey(), "x/y?");

        NamespaceReleaseDTO request = new NamespaceReleaseDTO();
        request.setReleaseTitle("From Java");
        request.setReleasedBy(USER);
        OpenReleaseDTO first = client.publishNamespace(APP, ENV, CLUSTER, NAME, request);
        expect(first.getConfigurations(), Map.of("a b", "早安", "x/y?", "2"));
        client.removeItem(APP, ENV, CLUSTER, NAME, "x/y?", USER);
        client.rollbackRelease(ENV, client.publishNamespace(APP, ENV, CLUSTER, NAME, request).getId(), USER);
        expect(client.getLatestActiveRelease(APP, ENV, CLUSTER, NAME).getId(), first.getId());
    }

    private static OpenItemDTO item(String key, String value) {
        OpenItemDTO item = new OpenItemDTO();
        item.setKey(key);
        item.setValue(value);
        item.setDataChangeCreatedBy(USER);
        item.setDataChangeLastModifiedBy(USER);
        return item;
    }

    private static void expect(Object got, Object wanted) {
        if (!Objects.equals(got, wanted)) {
            throw new AssertionError("got " + got + ", wanted " + wanted);
        }
    }
}
