#pragma once

#include <QWidget>

class QPlainTextEdit;

namespace leto {

/// The strip in which a change's description is read and written. It is hidden until it has one, or is asked for.
class DescriptionEdit : public QWidget {
    Q_OBJECT

public:
    explicit DescriptionEdit(QWidget *parent = nullptr);

    std::string text() const;
    void setText(const std::string &text);
    /// The user has typed in it since setText().
    bool isEdited() const;
    void setReadOnly(bool readOnly);

signals:
    void changed();

private:
    QPlainTextEdit *m_edit;
    /// Given back while it is not edited, since Qt alters line ends and some spaces.
    std::string m_given;
};

} // namespace leto
