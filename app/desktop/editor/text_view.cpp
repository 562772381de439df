#include "app/desktop/editor/text_view.h"

#include "app/desktop/look/banner.h"
#include "app/desktop/look/exact_text_edit.h"
#include "app/desktop/look/theme.h"
#include "app/desktop/workspace/draft_edits.h"
#include "core/formats/properties.h"
#include "core/model/items/secret_text.h"

#include <QSyntaxHighlighter>
#include <QVBoxLayout>

namespace leto {
namespace {

/// Above this many rows the text is neither coloured nor checked while it is typed, since both would be felt.
constexpr RowId MostRowsFollowed = 5000;

QString textOfTable(const DraftTable &table)
{
    std::vector<ItemPtr> items = liveItems(table);
    std::ranges::transform(items, items.begin(), exported);
    return toQString(writeProperties(items));
}

class PropertiesHighlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString &line) override
    {
        static const QRegularExpression Start(QStringLiteral(R"(^\s*(?:([#!].*)|(?:\\.|[^=:\s\\])+))"));
        static const QRegularExpression Continued(QStringLiteral(R"((?<!\\)(?:\\\\)*\\$)"));
        const QRegularExpressionMatch start = previousBlockState() == 1 ? QRegularExpressionMatch() : Start.match(line);
        const bool isComment = start.capturedLength(1) > 0;
        setFormat(0, static_cast<int>(start.capturedLength()),
                  isComment ? themeColours().mutedText : themeColours().accent);
        setCurrentBlockState(!isComment && line.endsWith(u'\\') && line.contains(Continued) ? 1 : 0);
    }
};

} // namespace

TextView::TextView(Draft &draft, QWidget *parent)
    : TextPane(parent), m_draft(draft), m_edit(new ExactTextEdit), m_fault(new Banner)
{
    m_edit->setObjectName(QStringLiteral("text"));
    m_edit->setAccessibleName(tr("The namespace as text"));
    m_edit->setPlaceholderText(tr("Type or paste key=value lines"));
    m_edit->setFrameShape(QFrame::NoFrame);
    m_edit->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_edit->document()->setDocumentMargin(10);
    m_fault->setObjectName(QStringLiteral("textFault"));
    m_fault->setClosable(false);
    new PropertiesHighlighter(m_edit);
    setFocusProxy(m_edit);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_edit);
    layout->addWidget(m_fault);

    m_typingTimer.setSingleShot(true);
    m_checkTimer.setSingleShot(true);
    connect(&m_typingTimer, &QTimer::timeout, this, &TextView::passOnTyping);
    connect(&m_checkTimer, &QTimer::timeout, this, &TextView::check);
    connect(m_edit, &ExactTextEdit::edited, this, [this] {
        const bool isSmall = m_edit->blockCount() <= static_cast<int>(MostRowsFollowed);
        if (isSmall)
            m_checkTimer.start(400);
        // Taking the whole text out of the editor is felt in a large one, so that waits for a pause.
        if (!isSmall || !m_typingTimer.isActive())
            m_typingTimer.start(isSmall ? 50 : 500);
    });
    connect(&draft, &Draft::changed, this, &TextView::follow);
    connect(&draft, &Draft::finishRequested, this, &TextView::passOnTyping);
    connect(&draft, &Draft::aboutToBeReplaced, this, [this] { m_before.reset(); });
}

TextView::~TextView()
{
    passOnTyping();
}

void TextView::setActive(bool active)
{
    m_active = active;
    follow();
}

bool TextView::finish()
{
    m_draft.finishEditing();
    const int line = check();
    if (line > 0) {
        m_edit->goTo(line);
        m_edit->setFocus();
    }
    return m_draft.typedText().isEmpty();
}

void TextView::follow()
{
    const TypedText &typed = m_draft.typedText();
    if (m_before && (m_typingTimer.isActive() || !typed.isEmpty()))
        return;
    if (!m_active) {
        if (std::exchange(m_before, std::nullopt))
            m_edit->setText({});
        return;
    }
    m_before = typed.isEmpty() ? textOfTable(m_draft.table()) : typed.before;
    const QString &shown = typed.isEmpty() ? *m_before : typed.after;
    if (shown != m_edit->text()) {
        auto *highlighter = m_edit->findChild<QSyntaxHighlighter *>();
        highlighter->setDocument(m_draft.table().idLimit() <= MostRowsFollowed ? m_edit->document() : nullptr);
        m_edit->setText(shown);
    }
    check();
}

void TextView::passOnTyping()
{
    m_typingTimer.stop();
    if (m_before && (m_edit->document()->isModified() || !m_draft.typedText().isEmpty()))
        m_draft.setTypedText({*m_before, m_edit->text()});
}

int TextView::check()
{
    m_checkTimer.stop();
    m_fault->dismiss();
    m_typedCounts.reset();
    int line = 0;
    if (const TypedText &typed = m_draft.typedText(); !typed.isEmpty()) {
        if (const auto entries = entriesOf(m_draft.table(), typed); !entries) {
            line = entries.error().line;
            m_fault->showError(entries.error().message);
            m_fault->addButton(tr("Go to the line"), [this, line] {
                m_edit->goTo(line);
                m_edit->setFocus();
            });
        } else if (m_draft.table().idLimit() <= MostRowsFollowed) {
            DraftTable trial = m_draft.table();
            TableDelta delta;
            trial.apply(taking(trial, *entries), delta);
            m_typedCounts = trial.counts();
        }
    }
    emit typedCountsChanged();
    return line;
}

} // namespace leto
