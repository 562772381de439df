#include "app/cli/writing.h"
#include "core/formats/report/verdicts.h"
#include "core/model/change/compose.h"
#include "core/model/change/reviews.h"

namespace leto::cli {
namespace {

class SubmitCommand : public Command {
public:
    QString summary() const override { return QObject::tr("Release exactly what a plan file holds"); }

    void define(Syntax &syntax) override
    {
        syntax.details =
            QObject::tr("What others have released since the plan was made stays. If they changed the same "
                        "keys, nothing is written. Submitting a plan a second time is safe: it gives the "
                        "first result. Entries that a reviewer has rejected are left out.");
        syntax.argument("PLAN", m_paths, QObject::tr("A .letoplan file; several are submitted as one change"));
        syntax.flag("--retarget", m_retarget,
                    QObject::tr("Submit a plan that was made for another store to the same addresses in this one"));
        m_write.define(syntax);
        syntax.examples = {"submit sale.letoplan", "submit sale.letoplan --dry-run"};
    }

    Result<Status> run(Session &session) override
    {
        LETO_TRY(plan, loadPlans(m_paths));
        for (const QString &line : describeReviews(plan))
            session.notice(line);
        const bool isPartial = hasRejections(plan);
        LETO_TRY(change, acceptedPart(std::move(plan)));
        if (isPartial)
            session.notice(QObject::tr("What was rejected is left out."));
        LETO_TRY(catalog, session.catalogFor(change));
        const auto isUnknown = [&](const ItemChangeSet &set) {
            return set.action() == NamespaceAction::Edit && catalog.find(set.address)
                && catalog.find(set.address)->id != set.namespaceId;
        };
        const bool isForAnotherStore = !change.storeId.empty() && change.storeId != catalog.storeId;
        // A plan that fits keeps its id, so that sending it again stays a resend.
        if (m_retarget && (isForAnotherStore || std::ranges::any_of(change.sets, isUnknown))) {
            LETO_TRY(moved, retarget(std::move(change), catalog));
            return deliver(session, std::move(moved), m_write);
        }
        if (isForAnotherStore)
            return fail(ErrorKind::Invalid,
                        QObject::tr("The plan was made for another store. Choose that one with -c, or add --retarget "
                                    "to submit it to the same addresses in this one."));
        return deliver(session, std::move(change), m_write);
    }

private:
    std::vector<QString> m_paths;
    bool m_retarget = false;
    WriteOptions m_write;
};

LETO_COMMAND(SubmitCommand, "submit", Topic::Plans);

} // namespace
} // namespace leto::cli
