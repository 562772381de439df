#pragma once

#include "core/client/foreign/json_link.h"

/// Apollo's portal, as a client sees it.
namespace leto::portal {

using foreign::Call;
using foreign::elementsOf;
using foreign::escaped;
using foreign::flagOf;
using foreign::Json;
using foreign::memberOf;
using foreign::numberOf;
using foreign::textOf;

/// Calls to one portal. Its token is one of the Open API, or what signIn() gave.
class Link : public foreign::JsonLink {
public:
    using JsonLink::JsonLink;

    bool hasLogin() const;
    /// Gives a token that stands for the portal's session. It does not hold the password.
    Result<std::string> signIn(const std::string &user, const std::string &password);
    Result<> signOut();

private:
    QList<std::pair<QByteArray, QByteArray>> commonHeaders() const override;
    Result<Json> interpret(const HttpCall &call, const HttpAnswer &answer) const override;
};

} // namespace leto::portal
