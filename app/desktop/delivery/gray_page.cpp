#include "app/desktop/delivery/gray_page.h"

#include "app/desktop/delivery/delivery_watch.h"
#include "app/desktop/look/banner.h"
#include "app/desktop/look/counts.h"
#include "app/desktop/look/empty_state.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/look/layouts.h"
#include "app/desktop/look/progress.h"
#include "app/desktop/look/text_table.h"
#include "app/desktop/review/audience_dialog.h"
#include "app/desktop/review/change_view.h"
#include "app/desktop/review/wording.h"
#include "app/desktop/workspace/rights.h"
#include "app/desktop/workspace/workspace.h"
#include "core/formats/report/document_entries.h"
#include "core/model/change/compose.h"
#include "core/model/requests/served_requests.h"

#include <QStackedWidget>
#include <QToolButton>

namespace leto {

GrayPage::GrayPage(Workspace &workspace, Navigator &navigator, Address address, QWidget *parent)
    : Page(parent), m_workspace(workspace), m_navigator(navigator), m_address(std::move(address)),
      m_watch(new DeliveryWatch(workspace, this)), m_model(new ChangeModel), m_view(new ChangeView(*m_model)),
      m_stack(new QStackedWidget), m_empty(new EmptyState), m_audience(new Banner), m_overtaken(new Banner),
      m_progress(new ProgressIndicator)
{
    for (Banner *banner : {m_audience, m_overtaken})
        banner->setClosable(false);
    m_view->follow(workspace);
    m_empty->setFocusPolicy(Qt::ClickFocus);
    m_stack->addWidget(m_empty);
    m_stack->addWidget(makeContent());
    stackIn(this, {m_progress, m_stack}, m_stack);
    // As the last child, the model outlives its view.
    m_model->setParent(this);
    setFocusProxy(m_empty);

    connect(m_view, &ChangeView::currentEntryChanged, this, &Page::stateChanged);
    connect(m_watch, &DeliveryWatch::read, this, &GrayPage::showInstances);
    connect(m_watch, &DeliveryWatch::failed, m_reach, &QLabel::setText);
    connect(&workspace, &Workspace::catalogChanged, this, [this] {
        if (isVisible())
            load();
    });
}

QWidget *GrayPage::makeContent()
{
    auto *splitter = new QSplitter;
    splitter->addWidget(m_view);
    splitter->addWidget(makeInstances());
    splitter->setStretchFactor(0, 1);
    splitter->setCollapsible(0, false);
    splitter->setSizes({740, 320});
    auto *content = new QWidget;
    stackIn(content, {makeHeader(), separatorLine(), m_audience, m_overtaken, splitter, separatorLine(), makeFooter()},
            splitter);
    return content;
}

QWidget *GrayPage::makeHeader()
{
    m_heading = new ElidedLabel;
    m_heading->setFont(headingFont());
    m_counts = new CountsLabel;
    m_byline = mutedLabel();
    auto *header = new QWidget;
    rowIn(header, {m_heading, m_counts, m_byline, m_view->makeTextButton()}, m_heading);
    return header;
}

QWidget *GrayPage::makeInstances()
{
    m_reach = plainLabel();
    m_reach->setObjectName("grayReach");
    m_reach->setWordWrap(true);
    m_reach->setContentsMargins(7, 8, 7, 8);
    m_instances = new TextTable("grayInstances", tr("Chosen instances"), {{tr("Instance")}, {tr("Received"), 70}});
    auto *pane = new QWidget;
    stackIn(pane, {m_reach, separatorLine(), m_instances}, m_instances);
    return pane;
}

QWidget *GrayPage::makeFooter()
{
    auto *footer = new QWidget;
    QHBoxLayout &row = *rowIn(footer, {});
    addButtonTo(row, "instances", tr("All instances"), [this] { m_navigator.openInstances(m_address); });
    row.addStretch();
    QPushButton *copy = addButtonTo(row, "copy", tr("Copy to my draft"), [this] { copyToDraft(); });
    copy->setToolTip(tr("Copies these edits to your draft, so that you keep them if you abandon the gray change."));
    m_abandon = addButtonTo(row, "abandon", tr("Abandon…"), [this] { abandon(); });
    m_widen = addButtonTo(row, "widen", tr("Widen or narrow…"), [this] { askToWiden(); });
    m_release = addButtonTo(row, "release", tr("Release to all…"), [this] { run(Command::Submit); });
    setButtonRole(m_release, ButtonRole::Primary);
    return footer;
}

void GrayPage::showEvent(QShowEvent *event)
{
    load();
    Page::showEvent(event);
}

void GrayPage::hideEvent(QHideEvent *event)
{
    m_watch->stop();
    Page::hideEvent(event);
}

void GrayPage::load()
{
    const int load = ++m_load;
    const NamespaceInfo *info = m_workspace.catalog().find(m_address);
    if (!info || info->gray == 0)
        return take({});
    m_info = *info;
    if (m_gray && m_gray->revision == info->gray)
        return check();
    m_progress->start(tr("Reading the gray change…"));
    whenDone(m_workspace.backend().call(request::GetGray{info->id}), this,
             [this, load](Result<std::optional<Gray>> gray) {
                 if (load != m_load)
                     return;
                 if (gray)
                     return take(std::move(*gray));
                 take({});
                 m_empty->setContent(Icon::Error, tr("The gray change cannot be read"), gray.error().message);
             });
}

void GrayPage::take(std::optional<Gray> gray)
{
    m_progress->stop();
    m_gray = std::move(gray);
    const bool hadFocus = isAncestorOf(window()->focusWidget());
    m_stack->setCurrentIndex(m_gray ? 1 : 0);
    setFocusProxy(m_gray ? static_cast<QWidget *>(m_view) : m_empty);
    if (hadFocus)
        setFocus();
    if (!m_gray) {
        m_watch->stop();
        m_model->setChange({});
        m_empty->setContent(Icon::Gray, fill(tr("%1 has no gray change"), m_address.toShortString()),
                            fill(tr("For a gray release, press %1 to review your edits, and then %2."),
                                 shortcutText(Command::Review), shortcutText(Command::SendToGray)));
        return updateButtons();
    }
    m_heading->setText(printable(m_gray->title));
    m_byline->setText(fill(QStringLiteral("%1 · %2"), m_gray->author, relativeTime(m_gray->time)));
    m_byline->setToolTip(absoluteTime(m_gray->time));
    m_model->setChange(makeChange(m_workspace.catalog(), {wideningOf(m_info, *m_gray, m_gray->audience)}));
    m_counts->setCounts(countLines(m_model->change()));
    check();
}

void GrayPage::check()
{
    QString reach = fill(tr("Only these clients get it: %1. The others get release %2."),
                         describeAudience(m_gray->audience), m_info.release);
    if (hasWholeText(editOf(m_info, m_gray->entries)))
        reach += u'\n' + tr("It replaces the whole text, so its clients get nothing of later releases.");
    m_audience->showMessage(Banner::Kind::Notice, reach);
    m_watch->start(m_info.id);
    updateButtons();
    const Change release = makeChange(m_workspace.catalog(), {releaseToAllOf(m_info, *m_gray)});
    whenDone(m_workspace.backend().preview(release), this, [this, load = m_load](const Result<Preview> &preview) {
        if (load != m_load)
            return;
        const std::vector<Conflict> conflicts = preview ? preview->conflicts : std::vector<Conflict>();
        m_model->setConflicts(conflicts);
        if (conflicts.empty())
            return m_overtaken->dismiss();
        m_overtaken->showMessage(Banner::Kind::Conflict,
                                 plural(conflicts.size(),
                                        tr("%1 conflict with a later release. Gray clients keep the gray value. "
                                           "Resolve it when you release to all."),
                                        tr("%1 conflicts with later releases. Gray clients keep the gray values. "
                                           "Resolve them when you release to all.")));
    });
}

void GrayPage::showInstances(const Delivery &delivery)
{
    if (!m_gray)
        return;
    std::vector<TextTable::Row> rows;
    std::size_t having = 0;
    for (const Instance &instance : delivery.instances) {
        if (!isChosen(m_gray->audience, m_info.id, {instance.app, instance.ip, instance.label}))
            continue;
        const bool hasIt = instance.gray && instance.current;
        having += hasIt ? 1 : 0;
        const QString name = describeInstance(instance);
        rows.push_back(
            {name, {name, hasIt ? tr("yes") : tr("not yet")}, hasIt ? std::nullopt : std::optional(Tone::Update)});
    }
    std::ranges::stable_partition(rows, [](const TextTable::Row &row) { return row.tone.has_value(); });
    m_reach->setText(fill(rows.size() == 1 ? tr("%1 of %2 chosen instance has it. Not chosen: %3.")
                                           : tr("%1 of %2 chosen instances have it. Not chosen: %3."),
                          having, rows.size(), delivery.instances.size() - rows.size()));
    m_instances->setPlaceholder(delivery.instances.empty() ? tr("No instance reads this namespace yet.")
                                                           : tr("No instance is chosen. Widen the gray change."));
    m_instances->setRows(std::move(rows));
}

void GrayPage::updateButtons()
{
    // Whoever may only modify goes on to propose.
    const QString obstacle =
        m_gray ? whyNot(m_workspace, Role::Modify, Scope::of(m_address)) : tr("There is no gray change.");
    offer(*m_abandon, obstacle, tr("Its clients go back to the release."));
    offer(*m_widen, obstacle, shortcutText(Command::SendToGray));
    offer(*m_release, obstacle, shortcutText(Command::Submit));
    emit stateChanged();
}

void GrayPage::review(ItemChangeSet set, const std::string &title)
{
    m_navigator.reviewChange(makeChange(m_workspace.catalog(), {std::move(set)}, title), {});
}

void GrayPage::askToWiden()
{
    auto *dialog = new AudienceDialog(m_workspace, {m_address}, m_gray->audience, tr("Who gets the gray change"), this);
    connect(dialog, &AudienceDialog::chosen, this, [this, info = m_info, gray = *m_gray](const Audience &audience) {
        review(wideningOf(info, gray, audience), gray.title);
    });
    dialog->open();
}

void GrayPage::abandon()
{
    review(abandonmentOf(m_info), toUtf8(tr("Abandon the gray change")));
}

void GrayPage::copyToDraft()
{
    const std::size_t leftOut =
        m_workspace.copyToDrafts(makeChange(m_workspace.catalog(), {editOf(m_info, m_gray->entries)}));
    m_navigator.openNamespace(m_address, {});
    if (leftOut > 0)
        m_navigator.showNotice(describeKeptEdits(leftOut));
}

QString GrayPage::title() const
{
    return fill(tr("Gray: %1"), m_address.toShortString());
}

std::optional<std::string> GrayPage::currentKey() const
{
    return m_view->currentKey();
}

bool GrayPage::supports(Command command) const
{
    if (command == Command::Submit || command == Command::SendToGray)
        return m_gray && m_release->isEnabled();
    return m_view->supports(command);
}

void GrayPage::run(Command command)
{
    if (command == Command::Submit)
        review(releaseToAllOf(m_info, *m_gray), m_gray->title);
    else if (command == Command::SendToGray)
        askToWiden();
    else
        m_view->run(command);
}

} // namespace leto
