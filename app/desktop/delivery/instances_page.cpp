#include "app/desktop/delivery/instances_page.h"

#include "app/desktop/delivery/delivery_watch.h"
#include "app/desktop/look/banner.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/look/layouts.h"
#include "app/desktop/look/text_table.h"
#include "app/desktop/workspace/natural_order.h"
#include "app/desktop/workspace/workspace.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QLineEdit>

namespace leto {

InstancesPage::InstancesPage(Workspace &workspace, Address address, QWidget *parent)
    : Page(parent), m_workspace(workspace), m_address(std::move(address)), m_watch(new DeliveryWatch(workspace, this)),
      m_summary(new ElidedLabel), m_filter(new QLineEdit), m_error(new Banner),
      m_table(new TextTable("instances", tr("Instances"),
                            {{tr("Address"), 115},
                             {tr("App"), 110},
                             {tr("Cluster"), 80},
                             {tr("Label"), 90},
                             {tr("Release"), 145},
                             {tr("State"), 105},
                             {tr("Signed"), 60},
                             {tr("Last seen"), 85},
                             {tr("Name")}}))
{
    m_summary->setObjectName("deliverySummary");
    m_filter->setObjectName("instanceFilter");
    m_filter->setPlaceholderText(tr("Filter…"));
    m_filter->setAccessibleName(tr("Filter the instances"));
    m_filter->setClearButtonEnabled(true);
    m_filter->setFixedWidth(220);
    m_error->setClosable(false);
    auto *header = new QWidget;
    rowIn(header, {headingLabel(toQString(m_address.toShortString())), m_summary, m_filter}, m_summary);
    stackIn(this, {header, separatorLine(), m_error, m_table}, m_table);
    setFocusProxy(m_table);

    connect(m_filter, &QLineEdit::textChanged, this, &InstancesPage::showInstances);
    connect(m_watch, &DeliveryWatch::read, this, &InstancesPage::take);
    connect(m_watch, &DeliveryWatch::failed, m_error, &Banner::showError);
    connect(&workspace, &Workspace::catalogChanged, this, [this] {
        if (isVisible())
            watch();
    });
}

QString InstancesPage::title() const
{
    return fill(tr("Instances: %1"), m_address.toShortString());
}

bool InstancesPage::supports(Command command) const
{
    return command == Command::Filter || command == Command::Copy;
}

void InstancesPage::run(Command command)
{
    if (command == Command::Filter)
        m_filter->setFocus();
    else if (!runInTextField(command) && m_table->currentIndex().isValid())
        QGuiApplication::clipboard()->setText(m_table->currentIndex().data().toString());
}

void InstancesPage::showEvent(QShowEvent *event)
{
    watch();
    Page::showEvent(event);
}

void InstancesPage::hideEvent(QHideEvent *event)
{
    m_watch->stop();
    Page::hideEvent(event);
}

void InstancesPage::watch()
{
    if (const Result<NamespaceInfo> info = m_workspace.catalog().require(m_address)) {
        m_watch->start(info->id);
    } else {
        m_watch->stop();
        m_error->showError(info.error().message);
    }
}

void InstancesPage::take(const Delivery &delivery)
{
    if (delivery.partial)
        m_error->showMessage(Banner::Kind::Warning,
                             tr("The server has seen more instances than it can track, so some may be missing."));
    else
        m_error->dismiss();
    m_summary->setText(delivery.instances.empty() ? QString() : summariseDelivery(delivery).text);
    m_instances = delivery.instances;
    sortByKey(m_instances, [](const Instance &instance) {
        return std::tuple(instance.current, !instance.failure, naturalKey(instance.app), naturalKey(instance.ip));
    });
    showInstances();
}

void InstancesPage::showInstances()
{
    const QString wanted = m_filter->text().trimmed();
    std::vector<TextTable::Row> rows;
    for (const Instance &instance : m_instances) {
        QStringList cells{printable(instance.ip),
                          printable(instance.app),
                          printable(instance.cluster),
                          printable(instance.label),
                          describeHolding(instance),
                          instance.current ? tr("up to date") : describeState(instance),
                          instance.accessKey == 0 ? tr("no") : tr("yes"),
                          relativeTime(instance.lastSeen),
                          printable(instance.name)};
        if (!cells.filter(wanted, Qt::CaseInsensitive).isEmpty())
            rows.push_back(
                {describeInstance(instance), std::move(cells),
                 instance.current ? std::nullopt : std::optional(instance.failure ? Tone::Delete : Tone::Update)});
    }
    m_table->setPlaceholder(m_instances.empty() ? fill(tr("No instance reads this namespace yet. To add one, point an "
                                                          "Apollo client with app id %1 at /envs/%2 on letod."),
                                                       m_address.app, m_address.env)
                                                : tr("No instance matches."));
    m_table->setRows(std::move(rows));
}

} // namespace leto
