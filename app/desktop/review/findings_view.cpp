#include "app/desktop/review/findings_view.h"

#include "app/desktop/look/labels.h"
#include "app/desktop/look/layouts.h"
#include "app/desktop/review/submission.h"
#include "app/desktop/review/wording.h"

#include <QCheckBox>

namespace leto {
namespace {

Banner::Kind lookOf(FindingKind kind)
{
    using enum FindingKind;
    constexpr std::array Notices{JoinsGray, GrayAudience, Fallback, PublicReach, KeptSecret};
    if (kind == Unreleased)
        return Banner::Kind::Conflict;
    return std::ranges::count(Notices, kind) > 0 ? Banner::Kind::Notice : Banner::Kind::Warning;
}

} // namespace

FindingsView::FindingsView(Submission &submission, const ChangeModel &model) : m_submission(submission), m_model(model)
{
    setObjectName("findings");
    setAccessibleName(tr("What else the change does"));
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    hide();
    connect(&submission, &Submission::changed, this, &FindingsView::follow);
}

void FindingsView::follow()
{
    // By whether they can do without consent, then whether they only inform, then kind.
    std::map<std::tuple<bool, bool, FindingKind>, std::vector<const Finding *>> groups;
    for (const Finding &finding : m_submission.findings())
        groups[{!finding.needsConsent, lookOf(finding.kind) == Banner::Kind::Notice, finding.kind}].push_back(&finding);
    std::vector<Strip> strips;
    strips.reserve(groups.size());
    for (const auto &[order, findings] : groups)
        strips.push_back(describe(findings.front()->kind, findings.front()->needsConsent, findings));

    // The same strips again would take the buttons from under the user's hand.
    if (strips != m_strips) {
        m_strips = std::move(strips);
        if (isAncestorOf(window()->focusWidget()))
            parentWidget()->setFocus();
        // One of its buttons may be running its handler.
        if (QWidget *old = takeWidget())
            old->deleteLater();
        m_ticks.clear();
        auto *column = new QWidget;
        QVBoxLayout *layout = stackIn(column, {});
        for (const Strip &strip : m_strips)
            layout->addWidget(makeBanner(strip));
        setWidget(column);
        setVisible(!m_strips.empty());
        fitHeight();
    }
    for (const auto &[kind, tick] : m_ticks) {
        tick->setChecked(m_submission.isAccepted(kind));
        tick->setEnabled(m_submission.state() != Submission::State::Sending);
    }
}

FindingsView::Strip FindingsView::describe(FindingKind kind, bool needsConsent,
                                           std::span<const Finding *const> findings) const
{
    Strip strip{kind, needsConsent};
    QStringList lines;
    for (const Finding *finding : findings)
        lines.append(describeFinding(*finding));
    strip.text = m_unfolded.contains(kind) ? lines.join(u'\n') : fewLines(lines);
    strip.isCut = strip.text != lines.join(u'\n');
    strip.hasEntry = std::ranges::any_of(findings, [this](const Finding *finding) {
        return !finding->keys.empty() && m_model.find(finding->address, finding->keys.front());
    });
    if (m_model.editing() == ChangeModel::Editing::None
        || std::ranges::all_of(findings, [](const Finding *finding) { return finding->remedy.empty(); }))
        return strip;
    strip.remedy = tr("Cop&y them here");
    if (kind == FindingKind::Unreleased) {
        const bool areShown = std::ranges::all_of(findings, [this](const Finding *finding) {
            return m_model.lacking(finding->address, finding->remedy).empty();
        });
        strip.text += u' '
            + (areShown ? tr("They are the unticked entries below. Read them, and tick those that may be released.")
                        : tr("Read them first, or ask their authors to release or revoke them."));
        strip.remedy = areShown ? tr("I have re&ad them") : tr("&Show them");
    }
    return strip;
}

Banner *FindingsView::makeBanner(const Strip &strip)
{
    const FindingKind kind = strip.kind;
    auto *banner = new Banner(this);
    banner->setObjectName(toQString(nameOf(kind)));
    banner->setClosable(false);
    auto *row = static_cast<QBoxLayout *>(banner->layout());
    row->setContentsMargins(row->contentsMargins() - QMargins(0, 4, 0, 4));
    row->setSpacing(12);
    banner->showMessage(strip.needsConsent ? Banner::Kind::Danger : lookOf(kind), strip.text);
    if (strip.isCut) {
        banner->addButton(tr("List all"), [this, kind] {
            m_unfolded.insert(kind);
            follow();
        });
    }
    if (!strip.remedy.isEmpty())
        banner->addButton(strip.remedy, [this, kind] { emit remedyRequested(kind); });
    else if (strip.hasEntry)
        banner->addButton(tr("Show"), [this, kind] { showNextEntry(kind); });
    if (strip.needsConsent && m_submission.workspace()) {
        auto *tick = new QCheckBox(tr("I accept this"));
        connect(tick, &QCheckBox::clicked, this, [this, kind](bool on) { m_submission.setAccepted(kind, on); });
        row->insertWidget(1, tick);
        m_ticks.emplace(kind, tick);
    }
    return banner;
}

void FindingsView::showNextEntry(FindingKind kind)
{
    std::vector<std::pair<const Address *, std::string_view>> keys;
    for (const Finding &finding : m_submission.findings()) {
        for (const std::string &key : finding.kind == kind ? finding.keys : std::span<const std::string>())
            keys.emplace_back(&finding.address, key);
    }
    for (std::size_t tried = 0; tried < keys.size(); ++tried) {
        const auto [address, key] = keys[m_nextEntry++ % keys.size()];
        if (const auto entry = m_model.find(*address, key))
            return emit entryRequested(*entry);
    }
}

void FindingsView::askForConsent()
{
    const auto missing = std::ranges::find_if(m_ticks, [](const auto &tick) { return !tick.second->isChecked(); });
    if (missing == m_ticks.end())
        return;
    missing->second->setFocus(Qt::ShortcutFocusReason);
    ensureWidgetVisible(missing->second);
}

void FindingsView::resizeEvent(QResizeEvent *event)
{
    QScrollArea::resizeEvent(event);
    fitHeight();
}

void FindingsView::fitHeight()
{
    // Beyond this they scroll, so that the diff keeps its room.
    constexpr int MostLines = 16;
    if (widget())
        setFixedHeight(std::clamp(widget()->heightForWidth(width()), 0, MostLines * fontMetrics().lineSpacing()));
}

} // namespace leto
