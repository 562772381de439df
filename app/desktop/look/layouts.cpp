#include "app/desktop/look/layouts.h"

#include "app/desktop/look/labels.h"
#include "app/desktop/look/theme.h"

namespace leto {

QVBoxLayout *stackIn(QWidget *owner, std::initializer_list<QWidget *> parts, const QWidget *stretched)
{
    auto *layout = new QVBoxLayout(owner);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    for (QWidget *part : parts)
        layout->addWidget(part, int(part == stretched));
    return layout;
}

QHBoxLayout *rowIn(QWidget *owner, std::initializer_list<QWidget *> parts, const QWidget *stretched)
{
    auto *layout = new QHBoxLayout(owner);
    layout->setContentsMargins(12, 8, 10, 8);
    layout->setSpacing(8);
    for (QWidget *part : parts)
        layout->addWidget(part, int(part == stretched));
    return layout;
}

QVBoxLayout *columnIn(QDialog *dialog)
{
    auto *heading = new ElidedLabel(dialog->windowTitle());
    heading->setFont(headingFont());
    heading->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto *layout = new QVBoxLayout(dialog);
    layout->setContentsMargins(20, 16, 20, 16);
    layout->setSpacing(8);
    layout->addWidget(heading);
    return layout;
}

QPushButton *addButtonTo(QBoxLayout &row, const char *name, const QString &text, std::function<void()> handler)
{
    auto *button = new QPushButton(text);
    button->setObjectName(name);
    QObject::connect(button, &QPushButton::clicked, button, std::move(handler));
    row.addWidget(button);
    return button;
}

void offer(QWidget &control, const QString &obstacle, const QString &tip)
{
    control.setEnabled(obstacle.isEmpty());
    control.setToolTip(plainToolTip(obstacle.isEmpty() ? tip : obstacle));
}

} // namespace leto
