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

QString standingOf(const AccessKey &key)
{
    if (!key.proposedMode)
        return modeText(key.mode);
    return key.missingApprovals.empty() ? AccessKeysPane::tr("waits for approval")
                                        : fill(AccessKeysPane::tr("waits for %1"), describeNeeds(key.missingApprovals));
}

} // namespace

AccessKeysPane::AccessKeysPane(Workspace &workspace)
    : AdminPane(workspace, tr("Applications sign their reads with these."),
                new TextTable("accessKeys", tr("Access keys"),
                              {{tr("Key"), 150},
                               {tr("App and environment")},
                               {tr("Name")},
                               {tr("Mode"), 230},
                               {tr("Created by"), 120},
                               {tr("Created"), 110}}))
{
    const auto whyNoKey = [this, &workspace] {
        return places().empty() ? tr("You do not have the release role on any environment of an app.")
                                : whyNotRevealing(workspace, places().front());
    };
    addButton(tr("New key…"), false, whyNoKey, [this] { askForKey(); });
    addButton(
        tr("Approve"), true, [this] { return whyNotApprove(); }, [this] { askToApprove(); });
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
    if (mode && selected().proposedMode)
        return tr("It must be approved first.");
    if (selected().mode == mode)
        return fill(tr("It is %1 already."), modeText(*mode));
    return whyNot(workspace(), Role::Release, Scope{{selected().app, selected().env}});
}

QString AccessKeysPane::whyNotApprove() const
{
    const AccessKey &key = selected();
    if (!key.proposedMode)
        return tr("It does not wait for approval.");
    if (sameName(key.author, workspace().catalog().user))
        return tr("Another person must approve your key.");
    const QString denial = whyNotSet({});
    return denial.isEmpty() && key.yourApproval == ApprovalEffect::None
        ? tr("You have approved it already, or your approval would not count.")
        : denial;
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
                        .cells = {id, printable(key.app + '/' + key.env), printable(key.name), standingOf(key),
                                  printable(key.author), relativeTime(key.created)},
                        .tone = key.proposedMode ? std::optional(Tone::Update) : std::nullopt,
                        .muted = key.mode == KeyMode::Disabled});
    }
    table().setPlaceholder(tr("No access keys. Without one, letod answers only the networks in --allow-unsigned."));
    table().setRows(std::move(rows));
    if (table().selectedRow())
        return;
    const auto awaited =
        std::ranges::find_if(m_keys, [](const AccessKey &key) { return key.yourApproval != ApprovalEffect::None; });
    table().selectRow(awaited == m_keys.end() ? 0 : static_cast<int>(awaited - m_keys.begin()));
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
    QLabel *approval = dialog->addNote(tr("This environment requires approval, so the key works once it is approved."));
    QLineEdit *emergency =
        dialog->addField("emergencyReason", tr("Emergency"), tr("Only to skip approval: why it cannot wait"));
    const auto showApproval = [=, this] {
        const Scope &scope = scopes.at(place->currentIndex());
        const bool waits = workspace().catalog().needsApproval({scope.parts[0], scope.parts[1]});
        dialog->setRowVisible(approval, waits);
        dialog->setRowVisible(emergency, waits && workspace().catalog().allows(Role::Admin, scope));
    };
    connect(place, &QComboBox::currentIndexChanged, dialog, showApproval);
    showApproval();
    dialog->setAction([=, this] {
        const std::vector<std::string> &parts = scopes.at(place->currentIndex()).parts;
        write(request::CreateAccessKey{.app = parts[0],
                                       .env = parts[1],
                                       .mode = mode->currentIndex() == 0 ? KeyMode::Observe : KeyMode::Enforce,
                                       .name = toUtf8(name->text().trimmed()),
                                       .propose = true,
                                       .emergency = emergency->isHidden() ? "" : toUtf8(emergency->text().trimmed())},
              dialog, [this](const IssuedAccessKey &issued) { showIssued(issued); });
    });
    dialog->open();
}

void AccessKeysPane::showIssued(const IssuedAccessKey &issued)
{
    const AccessKey &key = issued.key;
    QString advice = tr("Apollo's Java client takes it as apollo.access-key.secret.");
    if (key.proposedMode)
        advice += u'\n' + fill(tr("It works once it has %1."), describeNeeds(key.missingApprovals));
    table().selectById(QString::number(key.id));
    showIssuedSecret(fill(tr("New access key for %1/%2"), key.app, key.env), issued.secret, advice, this);
}

void AccessKeysPane::askToApprove()
{
    const AccessKey &key = selected();
    QString question = fill(tr("%1 has this key's secret. With it, anyone can read %2/%3, secrets included."),
                            key.author, key.app, key.env);
    if (key.proposedMode == KeyMode::Enforce)
        question += u' ' + tr("It will be enforced, so unsigned reads are refused permanently.");
    confirm(question, tr("Approve it"), [this, id = key.id] { write(request::ApproveAccessKey{id}); });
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
