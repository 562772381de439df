#pragma once

#include "core/service/ledger.h"

namespace leto {

/// Who is asking.
struct Caller {
    std::string name;
    /// A network address, or "local".
    std::string source;

    /// The system's user, who can open the store's file and so may do anything.
    static Caller local();
};

/// One call to the service, inside a transaction. An operation checks everything before it writes anything, so a call
/// that is refused leaves the transaction fit for the calls that share it.
class Call {
public:
    Call(Ledger &ledger, Caller caller) : ledger(ledger), m_caller(std::move(caller)) {}

    const std::string &user() const { return m_caller.name; }
    Result<> audit(std::string_view action, std::string_view target, const QString &detail = {});

    Ledger &ledger;
    const Time now = currentTime();

private:
    Caller m_caller;
};

} // namespace leto
