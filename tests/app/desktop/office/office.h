#pragma once

#include "core/model/requests/account_requests.h"
#include "core/model/requests/policy_requests.h"
#include "tests/app/desktop/driver/steps.h"
#include "tests/support/service/test_server.h"

class QAbstractButton;

namespace leto::test {

inline constexpr const char *Password = "a long passphrase";

/// A real server with shop/dev and shop/prod, and one person at the window.
class Office {
public:
    Office();

    /// Adds the user with a password and one grant, and returns a token of theirs.
    std::string hire(const std::string &name, Role role, std::string_view scope = "*");
    /// Opens the window with the token in LETO_TOKEN.
    void startWith(const std::string &token, std::string_view address = {});
    /// Fills in the sign-in dialog that is open, and waits until the window is that user's.
    void signIn(const QString &name);
    /// Waits for another window to take the place of this one.
    void awaitSuccessorOf(const QPointer<MainWindow> &window) const;
    void requireApproval(std::string_view scope);
    static Proposal propose(Backend &author, std::string_view address, std::string_view pairs,
                            const std::string &title);
    /// Waits until no dialog is open.
    static void awaitDialog();

    /// Runs a command of the menus by its name, through the palette.
    void run(const QString &command) { user.goTo(command); }
    /// Clicks the field, and types over what it holds.
    void type(const char *field, const QString &text, const char *commit = nullptr);
    /// The visible one with this text, or null.
    QAbstractButton *button(const QString &text) const;
    /// The rows of a visible table or list, one a line, with "|" between cells.
    QString rows(const char *view) const;
    QString toast() const;

    TestServer server;
    Desk desk;
    Admin user{desk};
};

} // namespace leto::test

/// As QTRY_VERIFY, with patience for a loaded machine, and the text in its message.
#define LETO_TRY_CONTAINS(text, fragment) QTRY_VERIFY2_WITH_TIMEOUT((text).contains(fragment), qPrintable(text), 30'000)
#define LETO_TRY_COMPARE(actual, expected) QTRY_COMPARE_WITH_TIMEOUT(actual, expected, 30'000)
