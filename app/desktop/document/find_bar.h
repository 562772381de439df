#pragma once

#include <QTextDocument>
#include <QWidget>

class QCheckBox;
class QLabel;
class QLineEdit;

namespace leto {

class ExactTextEdit;

/// Finds and replaces in a text editor. It is hidden until it is asked for.
class FindBar : public QWidget {
    Q_OBJECT

public:
    enum class Mode { Find, Replace };

    explicit FindBar(ExactTextEdit &edit, QWidget *parent = nullptr);

    /// Starts with the editor's selection, if that is within a line.
    void start(Mode mode);

protected:
    void keyPressEvent(QKeyEvent *event) override;

private:
    QTextDocument::FindFlags flags() const;
    /// Selects the next match from the position, round the end of the text.
    void find(int position, QTextDocument::FindFlags direction = {});
    void findNext();
    void findPrevious();
    void replaceOne();
    void replaceAll();
    void finish();

    ExactTextEdit &m_edit;
    QLineEdit *m_find;
    QCheckBox *m_matchCase;
    QWidget *m_replacing;
    QLineEdit *m_replacement;
    QLabel *m_result;
};

} // namespace leto
