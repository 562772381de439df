#include "app/desktop/admin/access_keys_pane.h"

#include "app/desktop/admin/secret_dialog.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/workspace/rights.h"
#include "core/model/requests/delivery_requests.h"

#include <QComboBox>
#include <QLineEdit>

namespace leto {
namespace {

QString modeText(KeyMode mode)
{
    return QStringList{AccessKeysPane::tr("enforced"), AccessKeysPane::tr("observing"), AccessKeysPane::tr("disabled")}
        .at(static_cast<int>(mode));
}

} // namespace

AccessKeysPane::AccessKeysPane(Workspace &workspace)
    : AdminPane(workspace, tr("Applications sign their reads with these."),
                new TextTable("accessKeys", tr("Access keys"),
                              {{tr("Key"), 150},
                               {tr("App and environment")},
                               {tr("Name")},
                               {tr("Mode"), 110},
                               {tr("Created by"), 120},
                               {tr("Created"), 110}}))
{
    const auto whyNoKey = [this, &workspace] {
        return places().empty() ? tr("You do not have the release role on any environment of an app.")
                                : whyUnreachable(workspace);
    };
    addButton(tr("New key…"), false, whyNoKey, [this] { askForKey(); });
    addButton(
        tr("Observe"), true, [this] { return whyNotSet(KeyMode::Observe); },
        [this] {
            write(request::SetAccessKeyMode{selected().id, KeyMode::Observe});
        });
    addButton(
        tr("Enforce"), true, [this] { return whyNotSet(KeyMode::Enforce); }, [this] { askToEnforce(); });
    addButton(
        tr("Disable"), true, [this] { return whyNotSet(KeyMode::Disabled); }, [this] { askToDisable(); });
    addButton(
        tr("Delete"), true, [this] { return whyNotSet({}); }, [this] { askToDelete(); });
    connect(&table(), &TextTable::selectedRowChanged, this,
            [this] { emit keySelected(table().selectedRow() ? std::optional(selected()) : std::nullopt); });
}

const AccessKey &AccessKeysPane::selected() const
{
    return m_keys.at(table().selectedRow().value_or(0));
}

std::vector<Scope> AccessKeysPane::places() const
{
    std::vector<Scope> scopes;
    for (const NamespaceInfo &info : workspace().catalog().within({})) {
        const Scope scope{{info.address.app, info.address.env}};
        if ((scopes.empty() || scopes.back() != scope) && workspace().catalog().allows(Role::Release, scope))
            scopes.push_back(scope);
    }
    return scopes;
}

QString AccessKeysPane::whyNotSet(std::optional<KeyMode> mode) const
{
    if (selected().mode == mode)
        return fill(tr("It is %1 already."), modeText(*mode));
    return whyNot(workspace(), Role::Release, Scope{{selected().app, selected().env}});
}

void AccessKeysPane::reload()
{
    if (!isBarredBy(whyNot(workspace(), Feature::AccessKeys)))
        read(request::ListAccessKeys{}, [this](std::vector<AccessKey> keys) { showKeys(std::move(keys)); });
}

void AccessKeysPane::showKeys(std::vector<AccessKey> keys)
{
    m_keys = std::move(keys);
    std::vector<TextTable::Row> rows;
    rows.reserve(m_keys.size());
    for (const AccessKey &key : m_keys) {
        const QString id = QString::number(key.id);
        rows.push_back({.id = id,
                        .cells = {id, printable(key.app + '/' + key.env), printable(key.name), modeText(key.mode),
                                  printable(key.author), relativeTime(key.created)},
                        .muted = key.mode == KeyMode::Disabled});
    }
    table().setPlaceholder(tr("No access keys. Without one, letod answers only the networks in --allow-unsigned."));
    table().setRows(std::move(rows));
    if (!table().selectedRow())
        table().selectRow(0);
}

void AccessKeysPane::askForKey()
{
    const std::vector<Scope> scopes = places();
    auto *place = new QComboBox;
    for (const Scope &scope : scopes)
        place->addItem(toQString(scope.toString()));
    if (table().selectedRow())
        place->setCurrentText(toQString(selected().app + '/' + selected().env));
    auto *mode = new QComboBox;
    mode->addItems(
        {tr("Observe first: unsigned reads still work"), tr("Enforce now: unsigned reads are refused permanently")});

    auto *dialog = new FormDialog(tr("New access key"), tr("Create"), this);
    dialog->addRow("place", tr("For"), place);
    const QLineEdit *name = dialog->addField("keyName", tr("Name"), tr("Optional"));
    dialog->addRow("mode", tr("Mode"), mode);
    dialog->addNote(tr("Several keys can be active, so you can rotate them."));
    dialog->setAction([=, this] {
        const std::vector<std::string> &parts = scopes.at(place->currentIndex()).parts;
        write(request::CreateAccessKey{parts[0], parts[1],
                                       mode->currentIndex() == 0 ? KeyMode::Observe : KeyMode::Enforce,
                                       toUtf8(name->text().trimmed())},
              dialog, [this](const IssuedAccessKey &issued) {
                  table().selectById(QString::number(issued.key.id));
                  showIssuedSecret(fill(tr("New access key for %1/%2"), issued.key.app, issued.key.env), issued.secret,
                                   tr("Apollo's Java client takes it as apollo.access-key.secret."), this);
              });
    });
    dialog->open();
}

void AccessKeysPane::withInstances(const AccessKey &key, const std::function<void(const std::vector<Instance> &)> &then)
{
    whenDone(workspace().backend().call(request::ListAppInstances{key.app, key.env}), this,
             [this, then](const Result<std::vector<Instance>> &instances) {
                 if (instances)
                     then(*instances);
                 else
                     message().showError(instances.error().message);
             });
}

void AccessKeysPane::askToEnforce()
{
    withInstances(selected(), [this, key = selected()](const std::vector<Instance> &instances) {
        confirm(fill(tr("From now on, %1/%2 can be read only with a signature. This cannot be undone. Instances that "
                        "do not sign yet, and would be refused: %3."),
                     key.app, key.env, std::ranges::count(instances, 0, &Instance::accessKey)),
                tr("Enforce it"), [this, id = key.id] {
                    write(request::SetAccessKeyMode{id, KeyMode::Enforce});
                });
    });
}

void AccessKeysPane::askToDisable()
{
    withInstances(selected(), [this, id = selected().id](const std::vector<Instance> &instances) {
        confirm(fill(tr("Reads that are signed with key %1 are refused at once. Instances that use it: %2."), id,
                     std::ranges::count(instances, id, &Instance::accessKey)),
                tr("Disable it"), [this, id] {
                    write(request::SetAccessKeyMode{id, KeyMode::Disabled});
                });
    });
}

void AccessKeysPane::askToDelete()
{
    withInstances(selected(), [this, id = selected().id](const std::vector<Instance> &instances) {
        confirm(fill(tr("Key %1 cannot be restored. Unsigned reads that it had stopped stay refused. Instances that "
                        "use it: %2."),
                     id, std::ranges::count(instances, id, &Instance::accessKey)),
                tr("Delete it"), [this, id] { write(request::DeleteAccessKey{id}); });
    });
}

SignersPane::SignersPane(Workspace &workspace)
    : AdminPane(
        workspace, tr("Instances"),
        new TextTable("signers", tr("Instances"), {{tr("Instance")}, {tr("Signs with"), 230}, {tr("Last seen"), 110}}))
{
    poll();
}

void SignersPane::setKey(const std::optional<AccessKey> &key)
{
    if (std::exchange(m_key, key) != key)
        reload();
}

void SignersPane::reload()
{
    if (isBarredBy(m_key ? QString() : tr("Select a key to see which instances sign.")))
        return setHeading(tr("Instances"));
    read(request::ListAppInstances{m_key->app, m_key->env},
         [this](std::vector<Instance> instances) { showInstances(std::move(instances)); });
}

void SignersPane::showInstances(std::vector<Instance> instances)
{
    const auto signing =
        std::ranges::stable_partition(instances, [](const Instance &instance) { return instance.accessKey == 0; });
    setHeading(fill(instances.size() == 1 ? tr("%1 of %2 instance of %3/%4 signs its reads.")
                                          : tr("%1 of %2 instances of %3/%4 sign their reads."),
                    signing.size(), instances.size(), m_key->app, m_key->env));
    std::vector<TextTable::Row> rows;
    rows.reserve(instances.size());
    for (const Instance &instance : instances) {
        const bool signs = instance.accessKey != 0;
        const QString name = describeInstance(instance);
        rows.push_back({name,
                        {name, signs ? fill(tr("key %1"), instance.accessKey) : tr("does not sign yet"),
                         relativeTime(instance.lastSeen)},
                        signs ? std::nullopt : std::optional(Tone::Update)});
    }
    table().setPlaceholder(tr("No instance of this app has read from this environment lately."));
    table().setRows(std::move(rows));
}

} // namespace leto
