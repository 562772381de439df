#include "app/cli/command.h"
#include "app/cli/writing.h"
#include "core/formats/plan/plan.h"
#include "core/formats/report/verdicts.h"
#include "core/model/change/digest.h"
#include "core/model/change/reviews.h"
#include "core/platform/process.h"

namespace leto::cli {
namespace {

class ReviewCommand : public Command {
public:
    QString summary() const override { return QObject::tr("Add your verdict and notes to a plan file"); }

    void define(Syntax &syntax) override
    {
        syntax.details =
            QObject::tr("It needs no store. What you do not reject you accept, and this replaces any earlier review "
                        "of yours. submit leaves out what anyone has rejected.\nENTRY is a key, an address, or "
                        "ADDRESS:KEY.");
        syntax.argument("PLAN", m_path, QObject::tr("A .letoplan file"));
        syntax.option("--as", "NAME", m_reviewer, QObject::tr("Your name; without it, your login name"));
        syntax.option("--reject", "ENTRY", m_rejections, QObject::tr("Reject it; can be repeated"));
        syntax.option("--note", "ENTRY=TEXT", m_notes, QObject::tr("Leave a note on it; can be repeated"));
        syntax.option("-o,--output", "PLAN", m_output, QObject::tr("Write to this file instead"));
        syntax.examples = {"review sale.letoplan --as mei --reject db.pool --note 'db.pool=Too low for the sale'"};
    }

    Result<Status> run(Session &session) override
    {
        LETO_TRY(change, loadPlan(m_path));
        const ShownChange shown(change);
        for (const ItemChangeSet &set : shown.change().sets) {
            for (const Entry &entry : set.entries)
                m_remarks.push_back({set.address, entry.key()});
            if (set.entries.empty())
                m_remarks.push_back({set.address});
        }
        for (const std::string &entry : m_rejections)
            LETO_CHECK(forEachNamed(entry, [](Remark &remark) { remark.rejects = true; }));
        for (std::string_view note : m_notes) {
            const std::string_view entry = takePart(note, '=');
            if (note.empty())
                return fail(ErrorKind::Invalid, QObject::tr("%1 has no note: write ENTRY=TEXT"), inQuotes(entry));
            LETO_CHECK(forEachNamed(entry, [note](Remark &remark) { remark.note = note; }));
        }
        std::erase_if(m_remarks, [](const Remark &remark) { return !remark.rejects && remark.note.empty(); });
        const Review review{m_reviewer, session.started, fingerprint(change), m_remarks};
        std::erase_if(change.reviews, [&](const Review &known) { return sameName(known.reviewer, m_reviewer); });
        change.reviews.push_back(review);
        const QString path = m_output.value_or(m_path);
        LETO_CHECK(checkHoldsNothingElse(path));
        LETO_CHECK(savePlan(path, change));
        session.printDone(
            fill(QObject::tr("Wrote %1. %2"), displayPath(path), describeReview(review, review.fingerprint)));
        return Status::Done;
    }

private:
    Result<> forEachNamed(std::string_view name, const std::function<void(Remark &)> &change)
    {
        const std::size_t colon = std::min(name.find(':'), name.size());
        const Result<Address> address = Address::parse(name.substr(0, colon));
        bool isFound = false;
        for (Remark &remark : m_remarks) {
            const bool isAtAddress =
                address && *address == remark.address && (colon == name.size() || name.substr(colon + 1) == remark.key);
            if (isAtAddress || name == remark.key) {
                change(remark);
                isFound = true;
            }
        }
        return isFound ? Result<>()
                       : fail(ErrorKind::NotFound, QObject::tr("The plan has no entry %1"), inQuotes(name));
    }

    QString m_path;
    std::optional<QString> m_output;
    std::string m_reviewer = platform::userName();
    std::vector<std::string> m_rejections;
    std::vector<std::string> m_notes;
    /// One for each entry.
    std::vector<Remark> m_remarks;
};

LETO_COMMAND(ReviewCommand, "review", Topic::Plans);

} // namespace
} // namespace leto::cli
