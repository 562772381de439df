#include "app/cli/gray_options.h"

#include "core/document/gray.h"
#include "core/model/requests/served_requests.h"

namespace leto::cli {

void GrayOptions::define(Syntax &syntax)
{
    syntax.option("--gray-ip", "ADDRESS", clients.ips,
                  QObject::tr("Serve it only to the clients at this address or network"));
    syntax.option("--gray-label", "LABEL", clients.labels, QObject::tr("Serve it only to the clients with this label"));
    syntax.option("--gray-percent", "N", clients.percent,
                  QObject::tr("Serve it only to this percentage of the clients' addresses, always the same ones"));
    syntax.option("--gray-label-percent", "N", clients.labelPercent,
                  QObject::tr("The same of their labels, for clients such as pods, whose addresses change"));
    Parameter &onlyApp = syntax.option("--gray-app", "APP", clients.app,
                                       QObject::tr("For a public namespace: choose only among this app's clients"));
    // An empty name, as from a variable that is not set, would make the change a release to all.
    onlyApp.store = [this](const std::string &name) {
        clients.app = name;
        return validateName(name);
    };
}

Result<> GrayOptions::applyTo(Session &session, Change &change) const
{
    if (!isGiven())
        return {};
    const Audience audience = withClients({}, clients);
    // It is no longer the change that a plan's id stands for.
    change.id = newId();
    for (ItemChangeSet &set : change.sets) {
        if (set.action() != NamespaceAction::Edit || set.releasesEmpty()
            || (set.grayAction() && !set.is<kind::TrimGray>()))
            return fail(
                ErrorKind::Invalid,
                QObject::tr("A gray release can only edit an existing namespace, which the change to %1 does not"),
                set.address.toShortString());
        if (set.entries.empty())
            continue;
        LETO_TRY(current, session.call(request::GetGray{set.namespaceId}));
        if (!current) {
            set = sendingToGray(std::move(set), audience, {});
            continue;
        }
        if (!choosesAllOf(audience.front(), current->audience))
            return fail(ErrorKind::Invalid,
                        QObject::tr("These edits would join the gray change of %1, which goes to other clients too: "
                                    "%2. Name those as well, or first run: letoctl gray widen %1 --only"),
                        set.address.toShortString(), describeAudience(current->audience));
        LETO_TRY(released, session.call(request::ReadNamespace{set.namespaceId}));
        set = joiningGray(std::move(set), audience, *current, released);
    }
    return {};
}

Result<Gray> requireGray(Session &session, const NamespaceInfo &info)
{
    LETO_TRY(gray, session.call(request::GetGray{info.id}));
    if (!gray)
        return fail(ErrorKind::NotFound, QObject::tr("%1 has no gray change"), info.address.toShortString());
    return std::move(*gray);
}

Result<> noticeGray(Session &session, const NamespaceInfo &info, const std::optional<std::string> &key)
{
    LETO_TRY(gray, info.gray != 0 ? session.call(request::GetGray{info.id}) : std::optional<Gray>());
    std::vector<std::string> keys;
    for (const Entry &entry : gray ? std::span(gray->entries) : std::span<Entry>()) {
        const bool isWhole = info.documentKind() && (key == DocumentKey || entry.key() == DocumentKey);
        if (!key || entry.key() == key || isWhole)
            keys.push_back(entry.key());
    }
    if (!keys.empty())
        session.notice(fill(QObject::tr("%1 has a gray change, which some clients (%2) get instead for: %3. To see it, "
                                        "run: letoctl gray show %1"),
                            info.address.toShortString(), describeAudience(gray->audience), fewKeys(keys)));
    return {};
}

} // namespace leto::cli
