#include "app/desktop/admin/tokens_pane.h"

#include "app/desktop/admin/secret_dialog.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/workspace/rights.h"

#include <QComboBox>
#include <QLineEdit>

namespace leto {

TokensPane::TokensPane(Workspace &workspace)
    : AdminPane(workspace, tr("Tokens"),
                new TextTable("tokens", tr("Tokens"), {{tr("Name")}, {tr("Created"), 110}, {tr("Expires"), 170}}))
{
    addButton(
        tr("New token…"), false, [this] { return obstacle(); }, [this] { askForToken(); });
    addButton(
        tr("Revoke token"), true, [this] { return obstacle(); }, [this] { revoke(); });
}

void TokensPane::setUser(const User &user)
{
    if (std::exchange(m_user, user.name) == user.name)
        return;
    setHeading(m_user.empty() ? tr("Tokens") : fill(tr("Tokens of %1"), m_user));
    table().setPlaceholder({});
    table().setRows({});
    reload();
}

QString TokensPane::obstacle() const
{
    if (m_user.empty())
        return tr("Select a user first.");
    return sameName(m_user, workspace().catalog().user) ? whyUnreachable(workspace())
                                                        : whyNot(workspace(), Role::Admin, Scope());
}

void TokensPane::reload()
{
    if (!isBarredBy(obstacle()))
        read(request::ListTokens{m_user}, [this](std::vector<TokenInfo> tokens) { showTokens(std::move(tokens)); });
}

void TokensPane::showTokens(std::vector<TokenInfo> tokens)
{
    m_tokens = std::move(tokens);
    std::ranges::reverse(m_tokens);
    std::vector<TextTable::Row> rows;
    rows.reserve(m_tokens.size());
    for (const TokenInfo &token : m_tokens) {
        const bool isExpired = token.expires.value_or(Time::max()) <= currentTime();
        const QString expiry = token.expires ? absoluteTime(*token.expires) : tr("never");
        rows.push_back({.id = QString::number(token.id),
                        .cells = {token.session ? tr("(signed in with a password)") : printable(token.name),
                                  relativeTime(token.created), isExpired ? tr("expired") : expiry},
                        .muted = isExpired});
    }
    table().setPlaceholder(tr("No tokens. A token lets a script or letoctl act as this user."));
    table().setRows(std::move(rows));
}

void TokensPane::askForToken()
{
    auto *dialog = new FormDialog(fill(tr("New token for %1"), m_user), tr("Create"), this);
    const QLineEdit *name = dialog->addField("tokenName", tr("Name"), tr("What it is for"));
    auto *days = new QComboBox;
    days->addItem(tr("In 1 day"), 1);
    for (const int choice : {7, 30, 90, 365})
        days->addItem(fill(tr("In %1 days"), choice), choice);
    days->addItem(tr("Never"), 0);
    days->setCurrentIndex(days->findData(90));
    dialog->addRow("lifetime", tr("Expires"), days);
    dialog->setAction([=, this, user = m_user] {
        const std::chrono::seconds lifetime = std::chrono::days(days->currentData().toInt());
        write(request::CreateToken{user, toUtf8(name->text().trimmed()), lifetime.count()}, dialog,
              [this](const IssuedToken &token) {
                  showIssuedSecret(fill(tr("New token for %1"), token.info.user), token.secret, {}, this);
              });
    });
    dialog->open();
}

void TokensPane::revoke()
{
    const TokenInfo token = m_tokens.at(table().selectedRow().value_or(0));
    confirm(fill(tr("Anything that uses %1 stops working at once."), inQuotes(token.name)), tr("Revoke it"),
            [this, id = token.id] { write(request::RevokeToken{id}); });
}

} // namespace leto
