#pragma once

#include "app/desktop/look/banner.h"
#include "app/desktop/review/change_model.h"

#include <QScrollArea>

#include <set>

class QCheckBox;

namespace leto {

class Submission;

/// A submission's findings, in a strip for each kind. Those that need consent come first, with its tick.
class FindingsView : public QScrollArea {
    Q_OBJECT

public:
    /// Remedies are offered where the model can be ticked.
    FindingsView(Submission &submission, const ChangeModel &model);

    /// Gives the focus to the first tick that is missing.
    void askForConsent();

signals:
    void entryRequested(leto::EntryRef entry);
    void remedyRequested(leto::FindingKind kind);

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    struct Strip {
        FindingKind kind = FindingKind::LostKeys;
        bool needsConsent = false;
        QString text{};
        /// The text of its button, if it has a remedy.
        QString remedy{};
        bool hasEntry = false;
        /// Only the first few findings are in the text.
        bool isCut = false;

        bool operator==(const Strip &) const = default;
    };

    void follow();
    Strip describe(FindingKind kind, bool needsConsent, std::span<const Finding *const> findings) const;
    Banner *makeBanner(const Strip &strip);
    void showNextEntry(FindingKind kind);
    void fitHeight();

    Submission &m_submission;
    const ChangeModel &m_model;
    std::vector<Strip> m_strips;
    std::map<FindingKind, QCheckBox *> m_ticks;
    std::set<FindingKind> m_unfolded;
    std::size_t m_nextEntry = 0;
};

} // namespace leto
