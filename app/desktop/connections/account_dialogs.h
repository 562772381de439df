#pragma once

#include <string>

class QWidget;

namespace leto {

class Account;
class Workspace;

/// Does nothing if the window is asking already.
void askToSignIn(Account &account, QWidget *window);

/// One's own, or as an admin anyone's.
void askForNewPassword(Workspace &workspace, const std::string &user, QWidget *parent);

} // namespace leto
