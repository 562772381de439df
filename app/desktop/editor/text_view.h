#pragma once

#include "app/desktop/editor/text_pane.h"
#include "app/desktop/workspace/draft.h"

#include <QTimer>

namespace leto {

class Banner;
class ExactTextEdit;

/// The draft as a .properties text. What is typed is saved with the draft at once, and becomes one step of it when the
/// draft is asked to finish editing. Only what the user changed in the text changes in the rows.
class TextView : public TextPane {
    Q_OBJECT

public:
    explicit TextView(Draft &draft, QWidget *parent = nullptr);
    ~TextView() override;

    void setActive(bool active) override;
    bool finish() override;
    /// The draft's counts with the typed text in it; nothing if none is typed, or they are not known.
    std::optional<EntryCounts> typedCounts() const { return m_typedCounts; }

signals:
    void typedCountsChanged();

private:
    void follow();
    void passOnTyping();
    /// Returns the line of the fault that it shows, or 0.
    int check();

    Draft &m_draft;
    ExactTextEdit *m_edit;
    Banner *m_fault;
    /// The text as it was before the user typed; null if the editor is out of date.
    std::optional<QString> m_before;
    std::optional<EntryCounts> m_typedCounts;
    QTimer m_typingTimer;
    QTimer m_checkTimer;
    bool m_active = false;
};

} // namespace leto
