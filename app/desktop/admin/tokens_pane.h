#pragma once

#include "app/desktop/admin/admin_pane.h"

namespace leto {

/// The tokens and sessions of one user.
class TokensPane : public AdminPane {
    Q_OBJECT

public:
    explicit TokensPane(Workspace &workspace);

    void setUser(const User &user);

protected:
    void reload() override;

private:
    /// `role` is what it takes for another user's tokens.
    QString obstacle(Role role) const;
    QString whyNoNewToken() const;
    void showTokens(std::vector<TokenInfo> tokens);
    void askForToken();
    void showIssued(const IssuedToken &token);
    void revoke();

    User m_user;
    std::vector<TokenInfo> m_tokens;
};

} // namespace leto
