#include "app/desktop/admin/tokens_pane.h"

#include "app/desktop/admin/grants_pane.h"
#include "app/desktop/admin/scope_field.h"
#include "app/desktop/admin/secret_dialog.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/workspace/rights.h"
#include "core/model/requests/account_requests.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>

namespace leto {

TokensPane::TokensPane(Workspace &workspace)
    : AdminPane(workspace, tr("Tokens"),
                new TextTable("tokens", tr("Tokens"),
                              {{tr("Name"), 120}, {tr("Limits")}, {tr("Last used"), 90}, {tr("Expires"), 125}}))
{
    addButton(
        tr("New token…"), false, [this] { return whyNoNewToken(); }, [this] { askForToken(); });
    addButton(
        tr("Revoke token"), true, [this] { return obstacle(Role::Admin); }, [this] { revoke(); });
}

void TokensPane::setUser(const User &user)
{
    if (std::exchange(m_user, user).name == user.name)
        return updateButtons();
    setHeading(user.name.empty() ? tr("Tokens") : fill(tr("Tokens of %1"), user.name));
    table().setPlaceholder({});
    table().setRows({});
    reload();
}

QString TokensPane::obstacle(Role role) const
{
    if (m_user.name.empty())
        return tr("Select a user first.");
    return sameName(m_user.name, workspace().catalog().user) ? whyUnreachable(workspace())
                                                             : whyNot(workspace(), role, Scope());
}

QString TokensPane::whyNoNewToken() const
{
    if (m_user.disabled)
        return tr("Enable the user first.");
    if (m_user.fromProvider && !sameName(m_user.name, workspace().catalog().user))
        return tr("People from the identity provider make their own tokens.");
    return obstacle(Role::Admin);
}

void TokensPane::reload()
{
    if (!isBarredBy(obstacle(Role::Audit)))
        read(request::ListTokens{m_user.name},
             [this](std::vector<TokenInfo> tokens) { showTokens(std::move(tokens)); });
}

void TokensPane::showTokens(std::vector<TokenInfo> tokens)
{
    m_tokens = std::move(tokens);
    std::ranges::reverse(m_tokens);
    std::vector<TextTable::Row> rows;
    rows.reserve(m_tokens.size());
    for (const TokenInfo &token : m_tokens) {
        const bool isExpired = token.expires.value_or(Time::max()) <= currentTime();
        const QString expiry = token.expires ? absoluteTime(*token.expires).chopped(3) : tr("never");
        rows.push_back({.id = QString::number(token.id),
                        .cells = {token.session ? tr("(a sign-in)") : printable(token.name),
                                  token.isNarrowed() ? describeLimits(token) : tr("none"),
                                  token.lastUsed ? relativeTime(*token.lastUsed) : tr("not used"),
                                  isExpired ? tr("expired") : expiry},
                        .muted = isExpired});
    }
    table().setPlaceholder(tr("No tokens. A token lets a script or letoctl act as this user."));
    table().setRows(std::move(rows));
}

void TokensPane::askForToken()
{
    auto *dialog = new FormDialog(fill(tr("New token for %1"), m_user.name), tr("Create"), this);
    const QLineEdit *name = dialog->addField("tokenName", tr("Name"), tr("What it is for"));
    auto *days = new QComboBox;
    days->addItem(tr("In 1 day"), 1);
    for (const int choice : {7, 30, 90, 365})
        days->addItem(fill(tr("In %1 days"), choice), choice);
    days->addItem(tr("Never"), 0);
    days->setCurrentIndex(days->findData(90));
    dialog->addRow("lifetime", tr("Expires"), days);
    auto *role = new QComboBox;
    role->addItem(tr("Every role that the user has"));
    for (const Role choice : {Role::View, Role::Modify, Role::Release, Role::Audit})
        role->addItem(describeRoleChoice(choice), static_cast<int>(choice));
    dialog->addRow("role", tr("At most"), role);
    const QLineEdit *scope =
        addScopeField(*dialog, workspace().catalog(), tr("Only on"), tr("Everything, or APP, APP/ENV or an address"));
    auto *reveals = new QCheckBox(tr("May reveal secrets"));
    reveals->setChecked(!m_user.service);
    dialog->addRow("reveals", {}, reveals);
    dialog->addNote(tr("A token never has more rights than its user."));
    // A narrowed token reveals nothing unless that is asked for, so the box follows until the user sets it.
    const auto follow = [=, isPerson = !m_user.service] {
        reveals->setChecked(isPerson && role->currentIndex() == 0 && scope->text().isEmpty());
    };
    connect(role, &QComboBox::currentIndexChanged, reveals, follow);
    connect(scope, &QLineEdit::textChanged, reveals, follow);
    connect(reveals, &QCheckBox::clicked, dialog, [=] {
        role->disconnect(reveals);
        scope->disconnect(reveals);
    });
    dialog->setAction([=, this, user = m_user.name] {
        const Result<Scope> typed = typedScope(*scope);
        if (!typed)
            return dialog->finish(Failure(typed.error()));
        const std::chrono::seconds lifetime = std::chrono::days(days->currentData().toInt());
        request::CreateToken request{
            user, toUtf8(name->text().trimmed()), lifetime.count(), {}, *typed, reveals->isChecked()};
        if (role->currentIndex() > 0)
            request.role = static_cast<Role>(role->currentData().toInt());
        write(std::move(request), dialog, [this](const IssuedToken &token) { showIssued(token); });
    });
    dialog->open();
}

void TokensPane::showIssued(const IssuedToken &token)
{
    noteMatch(token.matchesNothing, token.info.scope);
    showIssuedSecret(fill(tr("New token for %1"), token.info.user), token.secret,
                     token.info.isNarrowed() ? fill(tr("Its limits: %1."), describeLimits(token.info)) : QString(),
                     this);
}

void TokensPane::revoke()
{
    const TokenInfo token = m_tokens.at(table().selectedRow().value_or(0));
    confirm(fill(tr("Anything that uses %1 stops working at once."), inQuotes(token.name)), tr("Revoke it"),
            [this, id = token.id] { write(request::RevokeToken{id}); });
}

} // namespace leto
