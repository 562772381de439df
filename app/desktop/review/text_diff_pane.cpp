#include "app/desktop/review/text_diff_pane.h"

#include "app/desktop/look/labels.h"
#include "app/desktop/look/layouts.h"
#include "app/desktop/review/line_diff_view.h"

namespace leto {

TextDiffPane::TextDiffPane(QWidget *parent) : QWidget(parent), m_heading(new ElidedLabel), m_diff(new LineDiffView)
{
    setObjectName("textPane");
    m_diff->setObjectName("textDiff");
    auto *header = new QWidget;
    rowIn(header, {m_heading}, m_heading);
    stackIn(this, {header, separatorLine(), m_diff}, m_diff);
}

void TextDiffPane::setOutcome(const Address &address, const TextOutcome *outcome)
{
    if (!outcome || !outcome->error.isEmpty()) {
        m_heading->setText(outcome ? outcome->error : tr("Preparing the text diff…"));
        return m_diff->setTexts({}, {});
    }
    const std::string &before = outcome->before.text();
    const std::string &after = outcome->after.text();
    m_heading->setText(fill(outcome->hasConflicts ? tr("The text of %1, without the entries that are in conflict")
                                : before == after ? tr("The text of %1 stays as it is")
                                                  : tr("The text of %1, before and after"),
                            address.toShortString()));
    m_diff->setTexts(before.empty() ? std::nullopt : std::optional(before), after);
}

} // namespace leto
