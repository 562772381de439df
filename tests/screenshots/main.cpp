#include "tests/app/desktop/driver/compare_steps.h"
#include "tests/app/desktop/driver/steps.h"

#include <QDir>

using namespace leto;
using namespace leto::test;

namespace {

struct Deployment {
    const char *environment;
    /// What stands for %1 to %8 in SpringYaml.
    QStringList parts;
    int releases;
};

constexpr const char *SpringYaml = R"(server:
  port: 8080
  shutdown: graceful

spring:
  datasource:
    url: jdbc:postgresql://%1/orders
    hikari:
      maximum-pool-size: %2
  kafka:
    consumer:
      max-poll-records: %3

orders:
  payment:
    timeout: %4 # the provider gives up after 10s
    providers:
      - card%5
      - invoice
  split-shipments: %6%7

logging:
  level:
    com.harbour: %8
)";

void releaseOrders(const Desk &desk)
{
    const QString wallet = "\n      - wallet";
    const QString retries = "\n  # Before the order is parked\n  max-retries: 3";
    const std::array<Deployment, 3> deployments{{
        {"dev", {"dev-db", "5", "500", "8s", wallet, "true", retries, "INFO"}, 31},
        {"staging", {"stage-db", "20", "500", "8s", wallet, "true", retries, "INFO"}, 14},
        {"prod", {"prod-db", "20", "200", "5s", "", "false", "", "INFO"}, 9},
    }};
    for (const auto &[environment, parts, releases] : deployments) {
        QString text = SpringYaml;
        for (const QString &part : parts)
            text = text.arg(part);
        const std::string address = std::string("orders/") + environment + "/application.yml";
        for (int left = releases - 1; left >= 0; --left) {
            const std::string note = left > 0 ? "# " + std::to_string(left) + '\n' : "";
            desk.release(address, Snapshot(std::array{makeItem({"content", note + toUtf8(text)})}));
        }
    }
}

void shoot(const Desk &desk, const QString &name)
{
    const QDir folder(QApplication::arguments().value(1, "."));
    desk.window().findChild<QWidget *>("status")->hide();
    // Panes beside the grid follow the cursor after a pause.
    QTest::qWait(600);
    if (!folder.mkpath(".") || !desk.window().grab().save(folder.filePath(name)))
        qFatal("Cannot write %s", qPrintable(name));
}

void shootEditorAndReview(Desk &desk, const QString &suffix)
{
    desk.start();
    desk.window().setGeometry(0, 0, 1240, 680);
    Admin admin(desk);
    admin.click(desk.get<QWidget>("sample"));
    waitUntil("the sample", [&] { return desk.page(); });
    admin.goTo("shop prod db");
    setValue(desk, admin, "db.host", "db2.example.com");
    setValue(desk, admin, "db.pool", "24");
    admin.goTo("shop prod application");
    setValue(desk, admin, "server.timeout", "45");
    setValue(desk, admin, "checkout.currencies", R"(["EUR", "GBP", "CHF", "USD"])");
    admin.click(gridOf(desk), "checkout.legacy-form");
    admin.press("Del");
    admin.press("Ctrl+N");
    admin.fill("search.max-typos", "Tab");
    admin.fill("2", "Return");
    setValue(desk, admin, "search.fuzzy", "true");
    admin.click(gridOf(desk), "server.timeout", GridModel::ValueColumn);
    shoot(desk, "editor" + suffix);
    admin.press("Ctrl+S");
    shoot(desk, "review" + suffix);
}

void shootComparison(const Desk &desk)
{
    Admin admin(desk);
    for (const DraftPtr &draft : desk.workspace().openDrafts())
        draft->discard();
    while (desk.page())
        admin.press("Ctrl+W");
    releaseOrders(desk);
    waitUntil("the orders", [&] { return desk.workspace().catalog().revision == desk.catalog().revision; });
    admin.goTo("orders staging");
    admin.press("Ctrl+D");
    clickCell(desk, admin, "spring.datasource.url", "staging");
    admin.press("Ctrl+M");
    admin.fill("Each environment has its own database", "Return");
    waitUntil("the mark", [&] { return !keysShown(desk).contains("spring.datasource.url"); });
    admin.click("All");
    admin.click(desk.get<QWidget>("paneButton"));
    clickCell(desk, admin, "orders.payment.timeout", "staging");
    admin.press("Alt+Right");
    clickCell(desk, admin, "orders.payment.providers[1]", "staging");
    shoot(desk, "compare.png");
}

} // namespace

/// `screenshots FOLDER` edits the sample and saves the editor, the review and a comparison there, the first two also in
/// Chinese.
int main(int argc, char **argv)
{
    const Sandbox sandbox;
    const QApplication application(argc, argv);
    for (const Language language : {Language::English, Language::Chinese}) {
        applyLanguage(language);
        Desk desk;
        shootEditorAndReview(desk, language == Language::English ? ".png" : ".zh.png");
        if (language == Language::English)
            shootComparison(desk);
    }
}
