#include "app/cli/listing.h"
#include "app/cli/waiting.h"
#include "core/wire/delivery_routes.h"

namespace leto::cli {
namespace {

class InstancesCommand : public Command {
public:
    QString summary() const override
    {
        return QObject::tr("List the applications that read a namespace, and what each has");
    }

    void define(Syntax &syntax) override
    {
        syntax.argument("ADDRESS", m_address, QObject::tr("The namespace"));
        syntax.flag("--behind", m_onlyBehind, QObject::tr("Only those that are not up to date"));
        m_wait.define(syntax);
        syntax.examples = {"instances shop/prod", "instances shop/prod --wait --wait-timeout 2m"};
    }

    Result<Status> run(Session &session) override
    {
        LETO_TRY(address, Address::parse(m_address));
        LETO_TRY(catalog, session.catalogFor(m_address));
        LETO_TRY(info, requireNamespace(catalog, address));
        LETO_TRY(deliveries, followDeliveries(session, std::array{info.id}, m_wait));
        const DeliverySummary progress = summariseDelivery(deliveries.front());
        const std::vector<Instance> &instances = m_onlyBehind ? progress.behind : deliveries.front().instances;
        printListing(session, instances,
                     {QObject::tr("App"), QObject::tr("Address"), QObject::tr("Cluster"), QObject::tr("Label"),
                      QObject::tr("Has"), QObject::tr("State"), QObject::tr("Access key"), QObject::tr("Last seen"),
                      QObject::tr("Name")},
                     progress.text, [&](const Instance &instance) { return cellsOf(session.out, instance); });
        if (!instances.empty() && !session.options.json)
            session.notice(progress.text);
        const bool isProven = progress.isComplete() && !deliveries.front().partial;
        return m_wait.isWanted() && !isProven ? Status::Differences : Status::Done;
    }

private:
    static Table::Cells cellsOf(const Output &output, const Instance &instance)
    {
        const std::string state = toUtf8(describeState(instance));
        return {label(instance.app),
                label(instance.ip),
                label(instance.cluster),
                instance.label.empty() ? "-" : label(instance.label),
                toUtf8(describeHolding(instance)),
                instance.current ? state : output.toned(instance.failure ? Tone::Delete : Tone::Update, state),
                instance.accessKey == 0 ? toUtf8(QObject::tr("unsigned")) : std::to_string(instance.accessKey),
                label(instance.lastSeen),
                instance.name.empty() ? "-" : label(instance.name)};
    }

    std::string m_address;
    bool m_onlyBehind = false;
    WaitOptions m_wait;
};

LETO_COMMAND(InstancesCommand, "instances", Topic::Applications);

} // namespace
} // namespace leto::cli
