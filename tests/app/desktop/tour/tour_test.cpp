#include "app/desktop/look/labels.h"
#include "app/desktop/page/command_actions.h"
#include "app/desktop/shell/page_tabs.h"
#include "app/desktop/shell/toast.h"
#include "tests/app/desktop/driver/compare_steps.h"
#include "tests/app/desktop/driver/pictures.h"
#include "tests/app/desktop/office/office.h"

#include <QFileDialog>
#include <QMenuBar>
#include <QPushButton>
#include <QRegularExpression>
#include <QToolButton>

namespace leto::test {
namespace {

constexpr QSize SmallScreen(1280, 720);

/// Goes through pages and dialogs, and notes what is wrong with their layout. See photograph() for pictures.
class Tour {
public:
    Tour(Desk &desk, QString language) : m_desk(desk), m_language(std::move(language)) {}

    QString faults() const { return m_faults.join('\n'); }

    void look(const QString &name)
    {
        m_desk.window().resize(SmallScreen);
        m_desk.window().findChild<Toast *>()->hide();
        m_desk.settle();
        photograph(m_desk, QString("%1-%2-%3").arg(m_language).arg(++m_stops, 2, 10, QChar('0')).arg(name));
        const QWidget &top = dialog() ? *dialog() : static_cast<QWidget &>(m_desk.window());
        constexpr int TitleBar = 40;
        if (top.width() > SmallScreen.width() || top.height() > SmallScreen.height() - (dialog() ? TitleBar : 0))
            m_faults += name + ": too large";
        QSet<QKeySequence> mnemonics;
        const auto claim = [&](const QString &text) {
            const QKeySequence keys = QKeySequence::mnemonic(text);
            if (!keys.isEmpty() && mnemonics.contains(keys))
                m_faults += name + ": a second mnemonic in " + text;
            mnemonics.insert(keys);
        };
        for (const QAction *menu : dialog() ? QList<QAction *>() : m_desk.window().menuBar()->actions())
            claim(menu->text());
        for (const QWidget *part : top.findChildren<QWidget *>()) {
            const auto *label = qobject_cast<const QLabel *>(part);
            const auto *button = qobject_cast<const QAbstractButton *>(part);
            const QString text = label ? label->text() : button ? button->text() : QString();
            if (!part->isVisible() || text.isEmpty())
                continue;
            if (button || label->buddy())
                claim(text);
            static const QRegularExpression OneOfMany(R"(\b1 (key|namespace|day|instance|app|file|row|conflict)s\b)");
            if (text.contains(OneOfMany))
                m_faults += name + ": " + text;
            const bool isCut = label && label->wordWrap() ? label->height() < label->heightForWidth(label->width())
                                                          : part->width() < part->sizeHint().width();
            const bool mayBeCut = qobject_cast<const ElidedLabel *>(part) || part->inherits("QLineEditIconButton")
                || part->objectName() == "connection";
            if (isCut && !mayBeCut)
                m_faults += name + ": cut off: " + text;
        }
    }

    void run(Command command) const
    {
        QAction *action = m_desk.window().findChild<CommandActions *>()->action(command);
        waitUntil(infoOf(command).name, [action] { return action->isEnabled(); });
        action->trigger();
        m_desk.settle();
    }

    /// Looks at what the command opens, and goes back.
    void visit(Command command)
    {
        const Page *before = m_desk.page();
        run(command);
        look(infoOf(command).name);
        if (dialog())
            closeDialog();
        else if (m_desk.page() != before)
            m_desk.window().findChild<PageTabs *>()->closePage(m_desk.page());
        m_desk.settle();
    }

    /// Also looks at what each button with an ellipsis leads to.
    void explore(const QString &name)
    {
        look(name);
        const QWidget *own = dialog();
        const QWidget *owner = own ? own : m_desk.page();
        if (!owner)
            return;
        const QList<QPushButton *> found = owner->findChildren<QPushButton *>();
        for (const QPointer<QPushButton> &button : QList<QPointer<QPushButton>>(found.begin(), found.end())) {
            if (!button || !button->isVisible() || !button->isEnabled() || !button->text().contains(u'…'))
                continue;
            button->click();
            m_desk.settle();
            if (!qobject_cast<QFileDialog *>(dialog()))
                look(name + "-button");
            if (dialog() != own)
                closeDialog();
        }
    }

    void closeDialog() const
    {
        dialog()->reject();
        m_desk.settle();
    }

private:
    static QDialog *dialog() { return qobject_cast<QDialog *>(QApplication::activeModalWidget()); }

    Desk &m_desk;
    const QString m_language;
    QStringList m_faults;
    int m_stops = 0;
};

} // namespace

class TourTest : public QObject {
    Q_OBJECT

    static void addLanguages()
    {
        QTest::addColumn<QString>("language");
        QTest::newRow("English") << "en";
        QTest::newRow("Chinese") << "zh";
    }

    static QString applyRowsLanguage()
    {
        QFETCH(const QString, language);
        applyLanguage(language == "zh" ? Language::Chinese : Language::English);
        return language;
    }

private slots:
    void cleanup() { applyLanguage(Language::English); }

    void theSampleFitsASmallScreen_data() { addLanguages(); }
    void theSampleFitsASmallScreen()
    {
        Desk desk;
        Tour tour(desk, applyRowsLanguage() + "-store");
        desk.start();
        Admin admin(desk);
        tour.look("start");
        admin.click(desk.get<QPushButton>("sample"));
        waitUntil("the sample", [&] { return desk.page(); });
        admin.goTo("shop prod application");
        setValue(desk, admin, "server.timeout", "45");
        using enum Command;
        tour.run(Replace);
        tour.look("editor");
        for (const Command command :
             {NewNamespace, ImportApollo, Export, Rules, SearchEverywhere, History, Compare, AppOverview, Across,
              Activity, Review, Promote, OrderEnvironments, RollBackToTime, Shortcuts, About})
            tour.visit(command);
        tour.run(Connections);
        tour.explore("connections");
        tour.closeDialog();
        tour.run(Compare);
        clickCell(desk, admin, "site.url", "prod");
        tour.visit(AddColumn);
        tour.visit(MarkKeys);
        tour.run(CloseTab);
        tour.run(TextView);
        tour.look("text");
        admin.goTo("shop prod db");
        tour.run(MakePublic);
        tour.look("makePublic");
        submitReview(desk, admin);
        tour.visit(LinkPublic);
        admin.goTo("shop prod routes");
        tour.look("document");
        tour.run(TextBeside);
        tour.look("document-both");
        tour.visit(Compare);

        putFile(desk.path("new.properties"), "server.port=9090\ncache.ttl=30\n");
        admin.goTo("shop dev application");
        admin.drop(desk.path("new.properties"), *desk.page());
        desk.get<QDialog>();
        tour.look("import");
        tour.closeDialog();
        QVERIFY(QDir().mkpath(desk.path("folder")));
        putFile(desk.path("folder/cache.properties"), "ttl=30\n");
        admin.drop(desk.path("folder"), *desk.page());
        desk.get<QDialog>();
        tour.look("import-folder");
        tour.closeDialog();
        tour.run(SavePlan);
        admin.chooseFile(desk.path("a.letoplan"));
        desk.window().openPlan(desk.path("a.letoplan"));
        tour.look("plan");
        admin.press("Ctrl+P");
        admin.fill("theme");
        tour.look("palette");
        QVERIFY2(tour.faults().isEmpty(), qUtf8Printable(tour.faults()));
    }

    void aServerFitsASmallScreen_data() { addLanguages(); }
    void aServerFitsASmallScreen()
    {
        Office office;
        Desk &desk = office.desk;
        Tour tour(desk, applyRowsLanguage() + "-server");
        office.hire("mei", Role::Admin);
        office.requireApproval("shop/prod");
        must(ask(office.server.admin(), request::AddGroup{"sre"}));
        must(ask(office.server.admin(), request::ChangeMembers{"sre", {"mei"}}));
        desk.startOn(office.server.url());
        desk.get<QDialog>();
        tour.look("sign-in");
        office.signIn("mei");
        tour.look("idle");
        office.user.goTo("shop prod");
        setValue(desk, office.user, "pool", "8");
        using enum Command;
        tour.run(Review);
        tour.explore("review");
        office.user.press("Esc");
        tour.run(Propose);
        waitUntil("the proposal", [&] { return desk.page()->inherits("leto::ProposalPage"); });
        tour.look("proposal");
        office.user.goTo("shop prod");
        for (const Command command : {Proposals, Gray, Instances, ChangePassword})
            tour.visit(command);
        office.user.goTo("shop dev");
        setValue(desk, office.user, "pool", "16");
        tour.run(SendToGray);
        office.type("labels", "canary", "Return");
        tour.look("gray-review");
        submitReview(desk, office.user);
        tour.visit(Gray);

        setValue(desk, office.user, "host", "other");
        tour.run(Review);
        tour.run(Propose);
        office.user.click(desk.get<QPushButton>("schedule"));
        tour.look("schedule");
        tour.closeDialog();

        office.user.goTo("shop dev");
        office.user.click(gridOf(desk), "host", GridModel::ValueColumn);
        tour.run(MarkSecret);
        waitUntil("the mark", [&] { return desk.page()->isModified(); });
        tour.run(Reveal);
        desk.get<QDialog>();
        tour.look("reveal");
        desk.get<QDialog>().reject();
        must(ask(office.server.admin(),
                 request::AddFreeze{scopeOf("shop/dev"), currentTime() + std::chrono::hours(1), {}, "the sale"}));
        waitUntil("the freeze", [&] { return !desk.workspace().catalog().freezes.empty(); });
        tour.look("frozen");
        tour.visit(Review);
        desk.window().openProposal(Office::propose(office.server.admin(), "shop/dev", "pool=2 host=d", "Fewer").id);
        waitUntil("the proposal", [&] { return desk.find<QPushButton>("approve"); });
        tour.look("to-approve");
        office.user.goTo("https://leto.invalid/proposals/1");
        desk.get<QDialog>();
        tour.look("linked-server");
        tour.closeDialog();
        tour.run(Administration);
        for (QToolButton *section : desk.page()->findChildren<QToolButton *>(Qt::FindDirectChildrenOnly)) {
            section->click();
            tour.explore("admin");
        }
        QVERIFY2(tour.faults().isEmpty(), qUtf8Printable(tour.faults()));
    }
};

LETO_TEST(TourTest)

} // namespace leto::test
#include "tour_test.moc"
