#include "tests/core/service/document_stage.h"

#include "core/document/difference.h"
#include "core/secrets/sealing.h"
#include "tests/support/service/in_process.h"
#include "tests/support/service/test_postgres.h"

namespace leto::test {

DocumentStage::DocumentStage()
    : m_api(m_lifecycle, must(locateStore(storeOf(m_folder))), Log(),
            {.network = {.unsignedNetworks = {must(IpNetwork::parse("127.0.0.0/8"))}}})
{
    must(m_api.open(AdminToken));
    ListenerOptions options;
    options.address = "127.0.0.1:0";
    m_listener = must(Listener::start(m_lifecycle, m_api, options));
    m_admin = &m_clients.connect(toQString(m_listener->url()));
}

DocumentStage::~DocumentStage()
{
    std::ignore = m_lifecycle.close();
}

Document DocumentStage::document(std::string_view address)
{
    const NamespaceState current = state(address);
    return {*current.info.documentKind(), current.items};
}

std::optional<Gray> DocumentStage::gray(std::string_view address)
{
    return must(ask(admin(), request::GetGray{state(address).info.id}));
}

QString DocumentStage::served(std::string_view address, const std::string &label)
{
    const Address at = addressOf(address);
    const std::string target =
        "/envs/" + at.env + "/configfiles/raw/" + at.app + '/' + at.cluster + '/' + at.name + "?label=" + label;
    const http::Response response = answerOf(m_api, {"GET", target, {}, {}, "127.0.0.1"});
    return response.status == 200 ? toQString(*response.body) : QString::number(response.status);
}

Change DocumentStage::whole(std::string_view address, std::string text)
{
    const ItemPtr wanted = makeItem({std::string(DocumentKey), std::move(text)});
    if (!catalogOf(admin()).find(addressOf(address)))
        return changeOf(creationOf(addressOf(address), {{nullptr, wanted}}, true));
    const NamespaceState current = state(address);
    return changeOf(editOf(current.info, {{current.items.find(DocumentKey), wanted}}));
}

Change DocumentStage::edited(std::string_view address, std::string text)
{
    const Document before = document(address);
    return changeOf(editOf(state(address).info,
                           must(diffDocuments(before, Document::ofText(before.kind(), std::move(text)))).entries));
}

Change DocumentStage::toGray(Change change)
{
    ItemChangeSet &set = change.sets.front();
    set = sendingToGray(set, {{.labels = {"canary"}}}, gray(set.address.toString()));
    return change;
}

void DocumentStage::markSecret(std::string_view address, const std::string &key)
{
    const std::string publicKey = must(ask(admin(), request::MakeSecretKey{})).publicKey;
    const ItemPtr plain = document(address).keys().find(key);
    const ItemPtr secret = must(sealItem(*plain, publicKey, addressOf(address)));
    must(submit(must(protectChange(changeOf(editOf(state(address).info, {{plain, secret}})), publicKey)), "automatic"));
}

void DocumentStage::makePublic(const std::string &app, const std::string &name)
{
    must(submit(must(sharingOf(catalogOf(admin()), app, name, true)), "automatic"));
}

Result<Receipt> DocumentStage::submit(const Change &change, std::string_view consent)
{
    return ask(admin(), request::Submit{change, {}, must(Consent::parse(consent))});
}

Receipt DocumentStage::put(std::string_view address, std::string text)
{
    return must(submit(whole(address, std::move(text)), "automatic"));
}

QString summaryOf(const std::vector<Finding> &findings)
{
    QStringList parts;
    for (const Finding &finding : findings) {
        QStringList keys;
        for (const std::string &key : finding.keys)
            keys.append(toQString(key));
        parts.append(toQString(nameOf(finding.kind)) + ':' + keys.join(u','));
    }
    return parts.join(u' ');
}

QString namesOf(std::span<const Entry> entries)
{
    QStringList names;
    for (const Entry &entry : entries)
        names.append("+~-"[static_cast<int>(entry.kind())] + toQString(entry.key()));
    return names.join(u' ');
}

} // namespace leto::test
