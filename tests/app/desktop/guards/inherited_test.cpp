#include "core/model/change/compose.h"
#include "core/model/requests/served_requests.h"
#include "tests/app/desktop/guards/guard_steps.h"

#include <QLabel>
#include <QToolButton>

using namespace leto;
using namespace leto::test;

namespace {

constexpr const char *Owner = "platform/dev/logging";
constexpr const char *Override = "shop/dev/logging";

void shareLogging(const Desk &desk)
{
    desk.release(Owner, "level=info format=json file=out");
    must(desk.colleague().call(request::SetPublic{"platform", "logging"}).result());
    const ItemChangeSet link = creationOf(must(Address::parse(Override)), {{nullptr, makeItem({"level", "debug"})}});
    must(desk.colleague().call(request::Submit{makeChange(desk.catalog(), {link}), {}, Consent::automatic()}).result());
}

} // namespace

class InheritedRowsTest : public QObject {
    Q_OBJECT

private slots:
    void editingOverridesAndDeletingBringsBack()
    {
        Desk desk;
        shareLogging(desk);
        desk.start(Override);
        Admin admin(desk);
        QCOMPARE(gridRows(desk), "level=debug ^format=json ^file=out");
        QCOMPARE(desk.get<QLabel>("sharing").text(), "overrides platform");
        QVERIFY(desk.page()->currentKey() == "level");
        takePicture(desk, "inherited");

        setValue(desk, admin, "format", "text");
        QCOMPARE(gridRows(desk), "level=debug +format=text ^file=out");
        admin.press("Del");
        QVERIFY(desk.messages().contains("deleted only in platform/dev/logging"));
        admin.press("Ctrl+Z");
        QCOMPARE(gridRows(desk), "level=debug ^format=json ^file=out");
        admin.press("Ctrl+Shift+Z");
        admin.click(gridOf(desk), "level");
        admin.press("Del");
        takePicture(desk, "overriding");

        desk.quit();
        desk.start(Override);
        admin.press("Ctrl+S");
        submitReview(desk, admin);
        QCOMPARE(desk.released(Override), "format=text");
        QCOMPARE(gridRows(desk), "format=text ^level=info ^file=out");
    }

    void aRenamedOverrideLeavesTheInheritedRow()
    {
        Desk desk;
        shareLogging(desk);
        desk.start(Override);
        Admin admin(desk);
        admin.click(gridOf(desk), "format");
        admin.fill("layout", "Return");
        QCOMPARE(gridRows(desk), "level=debug +layout=json ^format=json ^file=out");
        admin.click(gridOf(desk), "layout");
        admin.fill("file", "Return");
        QCOMPARE(gridRows(desk), "level=debug +file=json ^format=json");
    }

    void itFollowsTheOwner()
    {
        Desk desk;
        shareLogging(desk);
        desk.start(Override);
        desk.release(Owner, "level=warn format=xml size=5");
        waitUntil("the owner's release", [&] { return gridRows(desk) == "level=debug ^format=xml ^size=5"; });
        QCOMPARE(desk.draft(Override), "");
    }

    void theHeaderTellsOfPublicAndGray()
    {
        Desk desk;
        shareLogging(desk);
        desk.start(Owner);
        QCOMPARE(desk.get<QLabel>("sharing").text(), "public");
        QVERIFY(!desk.find<QToolButton>("grayChange"));
        const NamespaceState state = desk.state(Owner);
        const ItemChangeSet set = editOf(state.info, {{state.items.find("level"), nullptr}});
        must(desk.colleague().submit(makeChange(desk.catalog(), {sendingToGray(set, {}, {})})).result());
        catchUp(desk);
        QVERIFY(desk.find<QToolButton>("grayChange"));
        takePicture(desk, "gray");
    }
};

LETO_TEST(InheritedRowsTest)
#include "inherited_test.moc"
