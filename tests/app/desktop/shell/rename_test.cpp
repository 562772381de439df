#include "app/desktop/look/counts.h"
#include "app/desktop/review/change_table.h"
#include "core/model/items/secret_text.h"
#include "tests/app/desktop/driver/pictures.h"
#include "tests/app/desktop/driver/steps.h"

#include <QLineEdit>

using namespace leto;
using namespace leto::test;

class RenameTest : public QObject {
    Q_OBJECT

    static void startWithRename(Desk &desk, Admin &admin)
    {
        desk.release("shop/dev", "db.size=4 ttl=30");
        desk.start("shop/dev");
        admin.click(gridOf(desk), "db.size");
        admin.fill("db.pool", "Return");
    }

    /// "key|before|after; ..."
    static QString linesOf(const Desk &desk)
    {
        const QAbstractItemModel &model = *desk.get<ChangeTable>().model();
        QStringList lines;
        for (int row = 1; row < model.rowCount(); ++row) {
            const auto cell = [&](int column) { return model.index(row, column).data().toString(); };
            lines += cell(0) + '|' + cell(1) + '|' + cell(2);
        }
        return lines.join("; ");
    }

private slots:
    void isOneLineWithOneTick()
    {
        Desk desk;
        Admin admin(desk);
        startWithRename(desk, admin);
        setValue(desk, admin, "db.pool", "8");
        setValue(desk, admin, "ttl", "60");
        QCOMPARE(desk.get<CountsLabel>().text(), "~2");
        admin.press("Ctrl+S");
        QCOMPARE(linesOf(desk), "db.size → db.pool|4|8; ttl|30|60");
        QCOMPARE(desk.get<CountsLabel>().text(), "~2");
        QCOMPARE(desk.get<QLineEdit>("title").placeholderText(), "Change ttl; rename db.size");
        photograph(desk, "rename");

        admin.click(desk.get<ChangeTable>(), "db.size → db.pool");
        admin.press("Space");
        QCOMPARE(desk.get<CountsLabel>().text(), "~1");
        submitReview(desk, admin);
        QCOMPARE(desk.released("shop/dev"), "db.size=4 ttl=60");
        admin.press("Ctrl+S");
        QCOMPARE(linesOf(desk), "db.size → db.pool|4|8");
        submitReview(desk, admin);
        QCOMPARE(desk.released("shop/dev"), "db.pool=8 ttl=60");
    }

    void masksTheOldValueOfAKeyThatIsAlsoMadeSecret()
    {
        Desk desk;
        Admin admin(desk);
        startWithRename(desk, admin);
        admin.click(gridOf(desk), "db.pool");
        admin.press("Ctrl+L");
        waitUntil("the mark",
                  [&] { return desk.workspace().openDrafts().front()->edited().find("db.pool")->isSecret(); });
        admin.press("Ctrl+S");
        QCOMPARE(linesOf(desk), fill(QString("db.size → db.pool|%1|%1"), toQString(SecretMask)));
    }

    void showsBothHalvesUntilItsConflictIsResolved()
    {
        Desk desk;
        Admin admin(desk);
        startWithRename(desk, admin);
        desk.release("shop/dev", "db.size=6 ttl=30");
        desk.workspace().refresh();
        desk.settle();
        admin.press("Ctrl+S");
        QCOMPARE(linesOf(desk), "db.pool||4; db.size|4|; theirs|4|6");
        admin.click(desk.get<ChangeTable>(), "db.size");
        photograph(desk, "rename-conflict");
        admin.click("Keep mine");
        QTRY_COMPARE(linesOf(desk), "db.size → db.pool|6|4");
        submitReview(desk, admin);
        QCOMPARE(desk.released("shop/dev"), "db.pool=4 ttl=30");
    }
};

LETO_TEST(RenameTest)
#include "rename_test.moc"
