#include "app/desktop/review/audience_choice.h"

#include "app/desktop/workspace/workspace.h"
#include "core/model/requests/served_requests.h"

#include <QtConcurrentRun>

namespace leto {

void AudienceChoice::read(Workspace &workspace, std::span<const Address> addresses, QObject *context,
                          std::function<void(Result<AudienceChoice>)> then)
{
    std::map<std::string, Reply<std::optional<Gray>>> replies;
    for (const Address &address : addresses) {
        if (const NamespaceInfo *info = workspace.catalog().find(address); info && info->gray != 0)
            replies.emplace(info->id, workspace.backend().call(request::GetGray{info->id}));
    }
    const auto collect = [replies]() -> Result<AudienceChoice> {
        AudienceChoice choice;
        for (const auto &[id, reply] : replies) {
            LETO_TRY(gray, reply.result());
            if (gray && choice.m_joined.empty())
                choice.audience = gray->audience;
            if (gray)
                choice.m_joined.emplace(id, std::move(*gray));
        }
        return choice;
    };
    replies.empty() ? then(collect()) : whenDone(QtConcurrent::run(collect), context, std::move(then));
}

Change AudienceChoice::appliedTo(Change change) const
{
    for (ItemChangeSet &set : change.sets) {
        const auto found = m_joined.find(set.namespaceId);
        if (!audience.empty() && set.action() == NamespaceAction::Edit)
            set = sendingToGray(std::move(set), audience,
                                found == m_joined.end() ? std::nullopt : std::optional(found->second));
    }
    return change;
}

} // namespace leto
