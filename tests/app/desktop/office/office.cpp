#include "tests/app/desktop/office/office.h"

#include "app/desktop/shell/toast.h"

#include <QAbstractButton>
#include <QLineEdit>
#include <QListView>

namespace leto::test {

Office::Office()
{
    release(server.admin(), "shop/dev", "pool=4 host=d");
    release(server.admin(), "shop/prod", "pool=4 host=p");
}

std::string Office::hire(const std::string &name, Role role, std::string_view scope)
{
    std::string token = addUser(server.admin(), name, role, scope);
    const std::string first = "a first passphrase";
    must(ask(server.admin(), request::SetPassword{name, first}));
    must(ask(server.connect(token), request::SetPassword{name, Password, first}));
    return token;
}

void Office::startWith(const std::string &token, std::string_view address)
{
    qputenv("LETO_TOKEN", token.c_str());
    desk.startOn(server.url(), address);
    qunsetenv("LETO_TOKEN");
}

void Office::signIn(const QString &name)
{
    type("user", name);
    type("password", Password, "Return");
    waitUntil("the sign-in", [&] {
        return !desk.workspace().catalogError() && desk.workspace().catalog().user == toUtf8(name)
            && !QApplication::activeModalWidget();
    });
    desk.awaitWindow();
}

void Office::awaitSuccessorOf(const QPointer<MainWindow> &window) const
{
    waitUntil("the window to be replaced", [&] { return window.isNull(); });
    desk.awaitWindow();
}

void Office::requireApproval(std::string_view scope)
{
    must(ask(server.admin(), request::SetApprovalRule{scopeOf(scope)}));
}

Proposal Office::propose(Backend &author, std::string_view address, std::string_view pairs, const std::string &title)
{
    Change change = changeTo(author, address, pairs);
    change.title = title;
    return must(ask(author, request::Propose{change}));
}

void Office::awaitDialog()
{
    waitUntil("the dialog to close", [] { return !QApplication::activeModalWidget(); });
}

void Office::type(const char *field, const QString &text, const char *commit)
{
    user.click(desk.get<QLineEdit>(field));
    desk.get<QLineEdit>(field).selectAll();
    user.fill(text, commit);
}

QAbstractButton *Office::button(const QString &text) const
{
    for (QAbstractButton *candidate : desk.window().findChildren<QAbstractButton *>()) {
        if (candidate->isVisible() && candidate->text() == text)
            return candidate;
    }
    return nullptr;
}

QString Office::rows(const char *view) const
{
    const auto *found = desk.find<QAbstractItemView>(view);
    if (!found)
        return {};
    const QAbstractItemModel &model = *found->model();
    QStringList lines;
    for (int row = 0; row < model.rowCount(); ++row) {
        QStringList cells;
        for (int column = 0; column < model.columnCount(); ++column)
            cells += model.index(row, column).data().toString();
        lines += cells.join('|');
    }
    return lines.join('\n');
}

QString Office::toast() const
{
    return desk.window().findChild<Toast *>()->text();
}

} // namespace leto::test
