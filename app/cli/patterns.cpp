#include "app/cli/patterns.h"

#include "app/cli/writing.h"
#include "core/model/change/compose.h"
#include "core/text/characters.h"

#include <QScopeGuard>

namespace leto::cli {
namespace {

Result<Status> deliverAsOne(Session &session, PatternResults results)
{
    Change change = std::move(results.changes.front());
    for (Change &other : std::span(results.changes).subspan(1)) {
        std::ranges::move(other.sets, std::back_inserter(change.sets));
        if (other.title != change.title)
            change.title.clear();
    }
    dropIdleSets(change);
    return deliver(session, std::move(change), *results.options);
}

} // namespace

Result<std::vector<NamespaceInfo>> findMatches(Session &session, const Scope &pattern)
{
    LETO_TRY(catalog, session.catalog(pattern));
    if (std::vector<NamespaceInfo> matches = catalog.within(pattern); !matches.empty())
        return matches;
    Error error = fail(ErrorKind::NotFound, QObject::tr("No namespace matches %1"), pattern.toString()).value();
    Scope anyName = pattern;
    anyName.parts.resize(std::min<std::size_t>(pattern.parts.size(), 3));
    LETO_TRY(wider, session.catalog(anyName));
    const std::vector<NamespaceInfo> others = wider.within(anyName);
    if (others.empty() || anyName.parts.size() < 3)
        return Failure(std::move(error));
    anyName.parts.push_back(others.front().address.name);
    return withHint(std::move(error), fill(QObject::tr("Did you mean %1?"), anyName.toString()));
}

Result<Status> runForEachMatch(Session &session, const Command &typed, std::string_view pattern,
                               const CommandMaker &make)
{
    LETO_TRY(scope, Scope::parsePattern(pattern));
    LETO_TRY(matches, findMatches(session, scope));
    std::erase_if(matches, [&](const NamespaceInfo &info) { return !typed.appliesTo(info); });
    if (matches.empty())
        return fail(ErrorKind::NotFound, QObject::tr("This applies to none of the namespaces that match %1"),
                    scope.toString());

    PatternResults results;
    std::string json;
    Status status = Status::Done;
    std::vector<Error> absences;
    const auto stopCollecting = qScopeGuard([&session] { session.collecting = nullptr; });
    session.collecting = &results;
    for (const NamespaceInfo &info : matches) {
        LETO_TRY(command, make(info.address));
        session.out.setHeading(session.out.bold("# " + info.address.toShortString()));
        const Result<Status> done = command->run(session);
        session.out.setHeading({});
        if (!done && done.error().kind != ErrorKind::NotFound)
            return failAt(printable(info.address.toShortString()), done.error());
        if (done)
            status = std::max(status, *done);
        else if (done.error().message.contains(toQString(info.address.app + '/' + info.address.env)))
            absences.push_back(done.error());
        else
            absences.push_back(failAt(printable(info.address.toShortString()), done.error()).value());
        if (session.options.json)
            json += (json.empty() ? "[\n" : ",\n") + ("{\"address\": \"" + info.address.toString()) + "\", \"result\": "
                + (results.json.empty() ? "null" : std::string(trimmed(std::exchange(results.json, {}), "\n"))) + '}';
    }
    session.collecting = nullptr;
    // A change is for all that match or for none.
    if (!absences.empty() && (!results.changes.empty() || absences.size() == matches.size()))
        return Failure(absences.front());
    if (!results.changes.empty())
        return deliverAsOne(session, std::move(results));
    if (session.options.json)
        session.out.write(json + "\n]\n");
    LETO_CHECK(session.out.flush());
    for (const Error &absence : absences)
        session.notice(absence.message);
    return absences.empty() ? status : Status::Differences;
}

} // namespace leto::cli
