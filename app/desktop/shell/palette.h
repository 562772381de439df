#pragma once

#include <QIcon>
#include <QPointer>
#include <QWidget>

#include <functional>

class QLineEdit;
class QListWidget;

namespace leto {

/// How well the typed words fit the text, higher being better; nothing if one does not occur, even with gaps.
std::optional<int> matchScore(const QString &query, const QString &text);

/// A box over the top of the window in which a few typed letters pick one of many things to do.
class Palette : public QWidget {
    Q_OBJECT

public:
    struct Choice {
        QIcon icon;
        QString text;
        /// Shown at the right: a shortcut, a count, or why it cannot be done.
        QString hint;
        /// Empty if it cannot be done.
        std::function<void()> run;
        /// Other words that find it, such as its name in the other language.
        QString keywords{};
    };

    /// Shows itself, and deletes itself when it is done. Of choices that fit equally well, the earlier comes first.
    Palette(std::vector<Choice> choices, QWidget *window);

    /// It may make a choice out of the typed text itself, such as a pasted link. That is then the only one.
    void setReader(std::function<std::optional<Choice>(const QString &)> reader) { m_reader = std::move(reader); }

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    void showMatches();
    const std::vector<Choice> &offered() const { return m_read.empty() ? m_choices : m_read; }
    void dismiss();
    void runCurrent();

    std::vector<Choice> m_choices;
    std::function<std::optional<Choice>(const QString &)> m_reader;
    std::vector<Choice> m_read;
    QPointer<QWidget> m_previousFocus;
    QLineEdit *m_query;
    QListWidget *m_list;
};

} // namespace leto
