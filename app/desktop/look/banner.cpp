#include "app/desktop/look/banner.h"

#include "app/desktop/look/icons.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/look/theme.h"

#include <QAccessible>
#include <QHBoxLayout>
#include <QPainter>
#include <QPushButton>
#include <QToolButton>

namespace leto {

Banner::Banner(QWidget *parent)
    : QWidget(parent), m_label(plainLabel()), m_buttons(new QHBoxLayout), m_close(new QToolButton)
{
    m_label->setWordWrap(true);
    m_label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_label->setFocusPolicy(Qt::NoFocus);
    // A long word, such as a path, must not widen the window.
    m_label->setMinimumWidth(80);
    m_close->setIcon(iconOf(Icon::Close));
    m_close->setAutoRaise(true);
    m_close->setAccessibleName(tr("Dismiss"));
    connect(m_close, &QToolButton::clicked, this, &Banner::dismiss);

    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins(38, 6, 10, 6);
    layout->addWidget(m_label, 1);
    layout->addLayout(m_buttons);
    layout->addWidget(m_close);
    layout->addStrut(m_close->sizeHint().height());
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    hide();
}

void Banner::showMessage(Kind kind, const QString &text)
{
    removeButtons();
    m_kind = kind;
    m_label->setText(text);
    setAccessibleName(text);
    show();
    update();
    QAccessibleEvent alert(this, QAccessible::Alert);
    QAccessible::updateAccessibility(&alert);
}

QPushButton *Banner::addButton(const QString &text, std::function<void()> handler)
{
    auto *button = new QPushButton(text);
    button->setAutoDefault(false);
    connect(button, &QPushButton::clicked, this, std::move(handler));
    m_buttons->addWidget(button);
    button->show();
    return button;
}

void Banner::dismiss()
{
    hide();
    m_label->clear();
    removeButtons();
}

void Banner::setClosable(bool closable)
{
    m_close->setVisible(closable);
}

QString Banner::text() const
{
    return m_label->text();
}

void Banner::removeButtons()
{
    while (const std::unique_ptr<QLayoutItem> item{m_buttons->takeAt(0)}) {
        // One of them may be running its handler.
        item->widget()->hide();
        item->widget()->deleteLater();
    }
}

void Banner::paintEvent(QPaintEvent * /*event*/)
{
    static constexpr std::array<std::pair<Icon, std::optional<Tone>>, 6> Looks{{{Icon::Info, std::nullopt},
                                                                                {Icon::Check, Tone::Create},
                                                                                {Icon::Warning, Tone::Update},
                                                                                {Icon::Error, Tone::Delete},
                                                                                {Icon::Warning, Tone::Conflict},
                                                                                {Icon::Warning, Tone::Delete}}};
    const auto [icon, tone] = Looks.at(static_cast<std::size_t>(m_kind));
    const ThemeColours &colours = themeColours();
    const Tint tint = tone ? tintOf(*tone) : Tint{colours.accent, colours.selection, colours.border};
    QPainter painter(this);
    painter.fillRect(rect(), tint.background);
    painter.fillRect(0, height() - 1, width(), 1, tint.emphasis);
    painter.fillRect(0, 0, 3, height(), tint.text);
    iconOf(icon, tone).paint(&painter, QRect(13, 0, 16, height()));
}

} // namespace leto
