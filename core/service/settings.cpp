#include "core/service/settings.h"

#include "core/model/validate.h"

#include <QStringList>

#include <set>

namespace leto::service {
namespace {

/// The namespaces, in every environment and cluster, that a mark is about.
std::vector<Address> addressesOf(const Ledger &ledger, const Mark &mark)
{
    std::vector<Address> addresses;
    for (const auto &[id, info] : ledger.namespaces()) {
        if (sameName(info.address.app, mark.app) && sameName(info.address.name, mark.namespaceName))
            addresses.push_back(info.address);
    }
    return addresses;
}

} // namespace

Result<std::vector<Mark>> marks(Call &call, const std::string &app)
{
    return store::loadMarks(call.ledger.database(), app);
}

Result<> changeMarks(Call &call, const std::vector<Mark> &marks, Marking marking)
{
    for (const Mark &mark : marks) {
        LETO_CHECK(validateKey(mark.key));
        LETO_CHECK(validateLabel(QObject::tr("The reason"), mark.reason));
        if (addressesOf(call.ledger, mark).empty())
            return fail(ErrorKind::NotFound, QObject::tr("The app %1 has no namespace %2"), inQuotes(mark.app),
                        inQuotes(mark.namespaceName));
    }
    call.ledger.takeRevision();
    for (Mark mark : marks) {
        mark.author = call.user();
        mark.time = call.now;
        const bool set = marking == Marking::Set;
        LETO_CHECK(set ? store::saveMark(call.ledger.database(), mark)
                       : store::deleteMark(call.ledger.database(), mark));
        LETO_CHECK(
            call.audit(set ? "mark" : "unmark", mark.app + "/*/*/" + mark.namespaceName,
                       mark.reason.empty() ? inQuotes(mark.key) : inQuotes(mark.key) + ": " + printable(mark.reason)));
    }
    return {};
}

Result<> setEnvironments(Call &call, const std::vector<Environment> &environments)
{
    std::set<std::string> names;
    QStringList summary;
    for (const Environment &environment : environments) {
        LETO_CHECK(validateName(environment.name));
        if (!names.insert(folded(environment.name)).second)
            return fail(ErrorKind::Invalid, QObject::tr("The environment %1 is listed twice"), environment.name);
        summary.append(toQString(environment.name) + (environment.isProtected ? " (protected)" : ""));
    }
    call.ledger.takeRevision();
    LETO_CHECK(store::saveEnvironments(call.ledger.database(), environments));
    return call.audit("environments", "*", summary.join(u", "));
}

} // namespace leto::service
