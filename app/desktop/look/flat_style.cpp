#include "app/desktop/look/flat_style.h"

#include "app/desktop/look/icons.h"
#include "app/desktop/look/theme.h"

#include <QPainter>
#include <QStyleOption>
#include <QWidget>

namespace leto {
namespace {

constexpr int HeaderMargin = 5;

bool hasState(const QStyleOption &option, QStyle::StateFlag flag)
{
    return option.state.testFlag(flag);
}

/// The colour of an enabled primary or danger button.
std::optional<QColor> roleColour(const QStyleOption &option, const QWidget *widget)
{
    const auto role = static_cast<ButtonRole>(widget ? widget->property(FlatStyle::RoleProperty).toInt() : 0);
    if (role == ButtonRole::Normal || !hasState(option, QStyle::State_Enabled))
        return std::nullopt;
    return role == ButtonRole::Primary ? themeColours().primary : themeColours().danger;
}

void paintButtonPanel(QPainter &painter, const QStyleOption &option, const QWidget *widget)
{
    const ThemeColours &colours = themeColours();
    const bool enabled = hasState(option, QStyle::State_Enabled);
    const bool hovered = enabled && hasState(option, QStyle::State_MouseOver);
    const bool down = hasState(option, QStyle::State_Sunken) || hasState(option, QStyle::State_On);
    const bool focused = hasState(option, QStyle::State_HasFocus);
    if (const auto colour = roleColour(option, widget)) {
        const QColor fill = colour->darker(down ? 125 : hovered ? 110 : 100);
        paintRounded(painter, option.rect, fill, fill);
        if (focused)
            paintRounded(painter, option.rect.adjusted(2, 2, -2, -2), Qt::transparent, Qt::white, 2.5);
        return;
    }
    const QColor resting = enabled ? colours.button : colours.window;
    const QColor outline = hasState(option, QStyle::State_AutoRaise) ? QColor(Qt::transparent) : colours.border;
    paintRounded(painter, option.rect,
                 down          ? colours.selection
                     : hovered ? colours.hover
                               : resting,
                 focused ? colours.accent : outline);
}

QPixmap whitened(QPixmap pixmap)
{
    QPainter painter(&pixmap);
    painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
    painter.fillRect(pixmap.rect(), Qt::white);
    painter.end();
    return pixmap;
}

void paintTickBox(QPainter &painter, const QStyleOption &option)
{
    const ThemeColours &colours = themeColours();
    const bool partly = hasState(option, QStyle::State_NoChange);
    QRectF box(0, 0, 14, 14);
    box.moveTopLeft(option.rect.topLeft() + QPoint((option.rect.width() - 14) / 2, (option.rect.height() - 14) / 2));
    if (!partly && !hasState(option, QStyle::State_On)) {
        paintRounded(painter, box, colours.base, colours.mutedText, 3);
        return;
    }
    const QColor fill = hasState(option, QStyle::State_Enabled) ? colours.primary : colours.disabledText;
    paintRounded(painter, box, fill, fill, 3);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(Qt::white, 1.7, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.translate(box.topLeft());
    painter.drawPolyline(partly ? QPolygonF{{4, 7}, {10, 7}} : QPolygonF{{3.5, 7.3}, {6, 9.8}, {10.5, 4.5}});
    painter.restore();
}

void paintRadioButton(QPainter &painter, const QStyleOption &option)
{
    const ThemeColours &colours = themeColours();
    const QRect circle = QStyle::alignedRect(option.direction, Qt::AlignCenter, {14, 14}, option.rect);
    if (!hasState(option, QStyle::State_On))
        return paintRounded(painter, circle, colours.base, colours.mutedText, 7);
    const QColor fill = hasState(option, QStyle::State_Enabled) ? colours.primary : colours.disabledText;
    paintRounded(painter, circle, fill, fill, 7);
    paintRounded(painter, circle.adjusted(4, 4, -4, -4), Qt::white, Qt::white, 3);
}

void paintComboBox(QPainter &painter, const QStyleOptionComboBox &option, const QRect &arrow)
{
    const ThemeColours &colours = themeColours();
    if (option.editable)
        paintRounded(painter, option.rect, colours.base,
                     hasState(option, QStyle::State_HasFocus) ? colours.accent : colours.border, 3);
    else
        paintButtonPanel(painter, option, nullptr);
    iconOf(Icon::ChevronDown)
        .paint(&painter, QStyle::alignedRect(option.direction, Qt::AlignCenter, {12, 12}, arrow), Qt::AlignCenter,
               hasState(option, QStyle::State_Enabled) ? QIcon::Normal : QIcon::Disabled);
}

void paintSpinBox(QPainter &painter, const QStyleOptionSpinBox &option, const QRect &up, const QRect &down)
{
    const ThemeColours &colours = themeColours();
    paintRounded(painter, option.rect, colours.base,
                 hasState(option, QStyle::State_HasFocus) ? colours.accent : colours.border, 3);
    for (const auto &[icon, rect, step] : {std::tuple(Icon::ArrowUp, up, QAbstractSpinBox::StepUpEnabled),
                                           std::tuple(Icon::ArrowDown, down, QAbstractSpinBox::StepDownEnabled)}) {
        iconOf(icon).paint(&painter, QStyle::alignedRect(option.direction, Qt::AlignCenter, {10, 10}, rect),
                           Qt::AlignCenter, option.stepEnabled.testFlag(step) ? QIcon::Normal : QIcon::Disabled);
    }
}

void paintBottomLine(QPainter &painter, const QRect &rect)
{
    painter.fillRect(rect.left(), rect.bottom(), rect.width(), 1, themeColours().border);
}

void paintTabShape(QPainter &painter, const QStyleOption &option)
{
    const ThemeColours &colours = themeColours();
    const QRect &rect = option.rect;
    if (hasState(option, QStyle::State_Selected)) {
        painter.fillRect(rect, colours.base);
        painter.fillRect(rect.left(), rect.bottom() - 1, rect.width(), 2, colours.accent);
    } else {
        painter.fillRect(rect, hasState(option, QStyle::State_MouseOver) ? colours.hover : colours.window);
        paintBottomLine(painter, rect);
    }
}

void paintTabScroller(QPainter &painter, const QStyleOptionToolButton &option)
{
    const bool enabled = hasState(option, QStyle::State_Enabled);
    painter.fillRect(option.rect,
                     enabled && hasState(option, QStyle::State_MouseOver) ? themeColours().hover
                                                                          : themeColours().window);
    paintBottomLine(painter, option.rect);
    iconOf(option.arrowType == Qt::LeftArrow ? Icon::ArrowLeft : Icon::ArrowRight)
        .paint(&painter, QStyle::alignedRect(option.direction, Qt::AlignCenter, {14, 14}, option.rect), Qt::AlignCenter,
               enabled ? QIcon::Normal : QIcon::Disabled);
}

void paintHeaderSection(QPainter &painter, const QRect &rect, bool divided)
{
    painter.fillRect(rect, themeColours().window);
    paintBottomLine(painter, rect);
    if (divided)
        painter.fillRect(rect.right(), rect.top() + 5, 1, rect.height() - 10, themeColours().border);
}

} // namespace

void paintRounded(QPainter &painter, const QRectF &rect, const QColor &fill, const QColor &outline, qreal radius)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(outline);
    painter.setBrush(fill);
    painter.drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius);
    painter.restore();
}

FlatStyle::FlatStyle() : QProxyStyle(QStringLiteral("Fusion")) {}

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption *option, QPainter *painter,
                              const QWidget *widget) const
{
    const ThemeColours &colours = themeColours();
    switch (element) {
    case PE_PanelButtonCommand:
    case PE_PanelButtonTool:
        return paintButtonPanel(*painter, *option, widget);
    case PE_IndicatorCheckBox:
    case PE_IndicatorItemViewItemCheck:
        return paintTickBox(*painter, *option);
    case PE_IndicatorRadioButton:
        return paintRadioButton(*painter, *option);
    case PE_PanelMenu:
        // Fusion's outline is darker than the menu, and cannot be seen in the dark theme.
        painter->fillRect(option->rect, colours.base);
        return paintRounded(*painter, option->rect, Qt::transparent, colours.disabledText, 0);
    case PE_FrameLineEdit:
        return paintRounded(*painter, option->rect, Qt::transparent,
                            hasState(*option, State_HasFocus) ? colours.accent : colours.border, 3);
    case PE_Frame:
    case PE_FrameMenu:
        return paintRounded(*painter, option->rect, Qt::transparent, colours.border, 0);
    case PE_FrameTabBarBase:
        return paintBottomLine(*painter, option->rect);
    case PE_FrameTabWidget:
    case PE_FrameStatusBarItem:
    case PE_IndicatorTabTearLeft:
    case PE_IndicatorTabTearRight:
        return;
    case PE_FrameFocusRect:
        // Buttons show the focus in their own outline.
        if (hasState(*option, State_KeyboardFocusChange)
            && !(widget && (widget->inherits("QPushButton") || widget->inherits("QToolButton"))))
            paintRounded(*painter, option->rect, Qt::transparent, colours.accent, 2);
        return;
    case PE_IndicatorTabClose:
        if (hasState(*option, State_MouseOver))
            paintRounded(*painter, option->rect.adjusted(1, 1, -1, -1), colours.hover);
        return iconOf(Icon::Close)
            .paint(painter, alignedRect(option->direction, Qt::AlignCenter, {12, 12}, option->rect));
    case PE_IndicatorBranch:
        if (hasState(*option, State_Children))
            iconOf(hasState(*option, State_Open) ? Icon::ChevronDown : Icon::ChevronRight)
                .paint(painter, alignedRect(option->direction, Qt::AlignCenter, {12, 12}, option->rect));
        return;
    default:
        return QProxyStyle::drawPrimitive(element, option, painter, widget);
    }
}

void FlatStyle::drawControl(ControlElement element, const QStyleOption *option, QPainter *painter,
                            const QWidget *widget) const
{
    const ThemeColours &colours = themeColours();
    switch (element) {
    case CE_PushButtonLabel:
        if (const auto *button = qstyleoption_cast<const QStyleOptionButton *>(option);
            button && roleColour(*option, widget)) {
            QStyleOptionButton light = *button;
            light.palette.setColor(QPalette::ButtonText, Qt::white);
            if (!button->icon.isNull())
                light.icon = whitened(button->icon.pixmap(button->iconSize, painter->device()->devicePixelRatio()));
            return QProxyStyle::drawControl(element, &light, painter, widget);
        }
        break;
    case CE_HeaderLabel:
        if (const auto *header = qstyleoption_cast<const QStyleOptionHeader *>(option)) {
            QStyleOptionHeader muted = *header;
            muted.palette.setColor(QPalette::ButtonText, colours.mutedText);
            return QProxyStyle::drawControl(element, &muted, painter, widget);
        }
        break;
    case CE_ProgressBarContents:
        if (const auto *bar = qstyleoption_cast<const QStyleOptionProgressBar *>(option)) {
            QStyleOptionProgressBar strong = *bar;
            strong.palette.setColor(QPalette::Highlight, colours.primary);
            return QProxyStyle::drawControl(element, &strong, painter, widget);
        }
        break;
    case CE_MenuItem:
        if (const auto *item = qstyleoption_cast<const QStyleOptionMenuItem *>(option);
            item && item->menuItemType == QStyleOptionMenuItem::Separator && item->text.isEmpty())
            return painter->fillRect(option->rect.left() + 6, option->rect.center().y(), option->rect.width() - 12, 1,
                                     colours.border);
        break;
    case CE_TabBarTabShape:
        return paintTabShape(*painter, *option);
    case CE_HeaderSection:
    case CE_HeaderEmptyArea:
        return paintHeaderSection(*painter, option->rect, element == CE_HeaderSection);
    case CE_Splitter:
        return painter->fillRect(option->rect, colours.border);
    case CE_ToolBar:
        return painter->fillRect(option->rect, colours.window);
    default:
        break;
    }
    QProxyStyle::drawControl(element, option, painter, widget);
}

void FlatStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex *option, QPainter *painter,
                                   const QWidget *widget) const
{
    if (const auto *box = qstyleoption_cast<const QStyleOptionComboBox *>(option); control == CC_ComboBox && box)
        return paintComboBox(*painter, *box, subControlRect(control, option, SC_ComboBoxArrow, widget));
    if (const auto *box = qstyleoption_cast<const QStyleOptionSpinBox *>(option))
        return paintSpinBox(*painter, *box, subControlRect(control, option, SC_SpinBoxUp, widget),
                            subControlRect(control, option, SC_SpinBoxDown, widget));
    if (const auto *button = qstyleoption_cast<const QStyleOptionToolButton *>(option);
        button && button->arrowType != Qt::NoArrow && widget && qobject_cast<QTabBar *>(widget->parent()))
        return paintTabScroller(*painter, *button);
    const auto *bar = qstyleoption_cast<const QStyleOptionSlider *>(option);
    if (control != CC_ScrollBar || !bar)
        return QProxyStyle::drawComplexControl(control, option, painter, widget);
    painter->fillRect(option->rect, themeColours().base);
    QColor handle = themeColours().mutedText;
    handle.setAlpha(hasState(*option, State_MouseOver) || hasState(*option, State_Sunken) ? 170 : 90);
    if (bar->maximum > bar->minimum)
        paintRounded(*painter, subControlRect(control, option, SC_ScrollBarSlider, widget).adjusted(2, 2, -2, -2),
                     handle, Qt::transparent, 3.5);
}

QRect FlatStyle::subControlRect(ComplexControl control, const QStyleOptionComplex *option, SubControl part,
                                const QWidget *widget) const
{
    const auto *bar = qstyleoption_cast<const QStyleOptionSlider *>(option);
    if (control != CC_ScrollBar || !bar)
        return QProxyStyle::subControlRect(control, option, part, widget);
    // The bar has no arrows, so the groove is all of it.
    const bool horizontal = bar->orientation == Qt::Horizontal;
    const int length = horizontal ? bar->rect.width() : bar->rect.height();
    const qint64 whole = std::max<qint64>(1, qint64{bar->maximum} - bar->minimum + bar->pageStep);
    const int handle = std::min(length, std::max(28, static_cast<int>(qint64{length} * bar->pageStep / whole)));
    const int start =
        sliderPositionFromValue(bar->minimum, bar->maximum, bar->sliderPosition, length - handle, bar->upsideDown);
    const auto stretch = [&](int from, int size) {
        return visualRect(bar->direction, bar->rect,
                          horizontal ? QRect(from, 0, size, bar->rect.height())
                                     : QRect(0, from, bar->rect.width(), size));
    };
    switch (part) {
    case SC_ScrollBarGroove:
        return stretch(0, length);
    case SC_ScrollBarSlider:
        return stretch(start, handle);
    case SC_ScrollBarSubPage:
        return stretch(0, start);
    case SC_ScrollBarAddPage:
        return stretch(start + handle, length - start - handle);
    default:
        return {};
    }
}

QRect FlatStyle::subElementRect(SubElement element, const QStyleOption *option, const QWidget *widget) const
{
    const QRect rect = QProxyStyle::subElementRect(element, option, widget);
    const auto *frame = qstyleoption_cast<const QStyleOptionFrame *>(option);
    // Fusion's text all but touches the frame.
    return element == SE_LineEditContents && frame && frame->lineWidth > 0 ? rect.adjusted(3, 0, -3, 0) : rect;
}

QSize FlatStyle::sizeFromContents(ContentsType type, const QStyleOption *option, const QSize &contents,
                                  const QWidget *widget) const
{
    const QSize size = QProxyStyle::sizeFromContents(type, option, contents, widget);
    const int line = option ? option->fontMetrics.height() : 0;
    switch (type) {
    case CT_PushButton:
        return {std::max(size.width(), contents.width() + 24), std::max(contents.height(), line) + 12};
    case CT_LineEdit:
    case CT_ComboBox:
    case CT_ToolButton:
        return size.expandedTo({line + 12, line + 12});
    case CT_TabBarTab:
        return size.expandedTo({0, line + 18});
    case CT_HeaderSection:
    case CT_ItemViewItem:
    case CT_MenuBarItem:
        return size.expandedTo({0, line + 10});
    default:
        return size;
    }
}

int FlatStyle::pixelMetric(PixelMetric metric, const QStyleOption *option, const QWidget *widget) const
{
    switch (metric) {
    case PM_SplitterWidth:
        return 1;
    case PM_ScrollBarExtent:
        return 12;
    case PM_HeaderMargin:
        return HeaderMargin;
    case PM_FocusFrameHMargin:
        // A cell's text starts one pixel past this, and should stand under that of its header.
        return widget && widget->inherits("leto::TextTable") ? HeaderMargin - 1
                                                             : QProxyStyle::pixelMetric(metric, option, widget);
    case PM_TabBarScrollButtonWidth:
        return 26;
    case PM_ToolBarIconSize:
    case PM_TreeViewIndentation:
        return 16;
    case PM_TabBarTabShiftVertical:
    case PM_TabBarTabOverlap:
        return 0;
    default:
        return QProxyStyle::pixelMetric(metric, option, widget);
    }
}

int FlatStyle::styleHint(StyleHint hint, const QStyleOption *option, const QWidget *widget,
                         QStyleHintReturn *data) const
{
    switch (hint) {
    case SH_Table_GridLineColor:
        return static_cast<int>(themeColours().gridLine.rgba());
    case SH_Menu_Scrollable:
        return 1;
    case SH_DialogButtonBox_ButtonsHaveIcons:
    case SH_EtchDisabledText:
        return 0;
    default:
        return QProxyStyle::styleHint(hint, option, widget, data);
    }
}

QIcon FlatStyle::standardIcon(StandardPixmap icon, const QStyleOption *option, const QWidget *widget) const
{
    switch (icon) {
    case SP_LineEditClearButton:
        return iconOf(Icon::Close);
    case SP_MessageBoxInformation:
    case SP_MessageBoxQuestion:
        return iconOf(Icon::Info);
    case SP_MessageBoxWarning:
        return iconOf(Icon::Warning, Tone::Update);
    case SP_MessageBoxCritical:
        return iconOf(Icon::Error, Tone::Delete);
    default:
        return QProxyStyle::standardIcon(icon, option, widget);
    }
}

} // namespace leto
