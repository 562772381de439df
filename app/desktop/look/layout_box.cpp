#include "app/desktop/look/layout_box.h"

#include "core/model/text.h"

#include <QLineEdit>

namespace leto {

LayoutBox::LayoutBox(QWidget *parent) : QComboBox(parent)
{
    setObjectName("layout");
    setAccessibleName(tr("Layout"));
    setEditable(true);
    setInsertPolicy(NoInsert);
    addItem(tr("Tree: APP/ENV/FILE"), "tree");
    addItem(tr("Spring: APP-PROFILE.yml"), "spring");
    addItem(tr("Helm: APP/values-ENV.yaml"), "helm");
    lineEdit()->setPlaceholderText(tr("Choose one, or type a pattern such as {env}/{app}.yml"));
    setToolTip(tr("Or type a pattern of {app}, {env}, {cluster} and {namespace}"));
}

std::string LayoutBox::layoutText() const
{
    const int listed = findText(currentText());
    return toUtf8(listed < 0 ? currentText().trimmed() : itemData(listed).toString());
}

void LayoutBox::setLayoutName(std::string_view name)
{
    setCurrentIndex(findData(toQString(name)));
    if (currentIndex() < 0)
        setEditText(toQString(name));
}

void LayoutBox::offerOnlyDataIds()
{
    for (const char *name : {"tree", "helm"})
        removeItem(findData(name));
    lineEdit()->setPlaceholderText(tr("Choose one, or type a pattern such as {app}-{namespace}"));
}

} // namespace leto
