#pragma once

#include "app/desktop/look/banner.h"

namespace leto {

class Account;

/// Above the pages: says that the server is away or wants a sign-in, or that the store cannot be read.
class ConnectionBanner : public Banner {
    Q_OBJECT

public:
    explicit ConnectionBanner(Account &account, QWidget *parent = nullptr);

    /// `withErrors` is false while something else in the window tells of them.
    void showState(bool withErrors);

private:
    Account &m_account;
};

} // namespace leto
