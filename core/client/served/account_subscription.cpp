#include "core/client/served/account_subscription.h"

#include "core/document/edit.h"
#include "core/model/requests/secret_requests.h"
#include "core/model/requests/served_requests.h"

namespace leto {

AccountSubscription::AccountSubscription(Backend &backend, std::vector<Address> addresses)
    : m_backend(backend), m_addresses(std::move(addresses)), m_copies(m_addresses.size()), m_sealed(m_addresses.size())
{
    m_due.setSingleShot(true);
    m_due.callOnTimeout(this, &AccountSubscription::refresh);
}

void AccountSubscription::start(bool follows)
{
    m_follows = follows;
    if (follows)
        connect(
            &m_backend, &Backend::changed, this, [this] { m_due.start(0); }, Qt::QueuedConnection);
    m_due.start(0);
}

void AccountSubscription::report(const ServedCopies & /*copies*/, std::optional<ApplyFailure> /*failure*/)
{
    emit reported();
}

void AccountSubscription::refresh()
{
    const Result<bool> hasChanged = readAll();
    if (!hasChanged) {
        if (m_follows)
            m_due.start(pauseAfterFailures(m_failures++));
        emit failed(hasChanged.error());
    } else if (std::exchange(m_failures, 0) > 0 || *hasChanged) {
        emit served(m_copies);
    }
}

Result<bool> AccountSubscription::readAll()
{
    bool hasChanged = false;
    for (std::size_t i = 0; i < m_addresses.size(); ++i) {
        LETO_TRY(state, read(m_addresses[i]));
        if (m_sealed[i] == state.items)
            continue;
        LETO_TRY(copy, reveal(m_addresses[i], state));
        m_copies[i] = std::move(copy);
        m_sealed[i] = state.items;
        hasChanged = true;
    }
    return hasChanged;
}

Result<NamespaceState> AccountSubscription::read(const Address &address)
{
    if (m_backend.capabilities().has(Feature::Sharing))
        return m_backend.call(request::ReadServed{address}).takeResult();
    LETO_TRY(catalog, m_backend.call(request::GetCatalog{Scope{{address.app}}}).takeResult());
    LETO_TRY(info, catalog.require(address));
    return m_backend.readValues(info.id).takeResult();
}

Result<ServedCopy> AccountSubscription::reveal(const Address &address, const NamespaceState &state)
{
    const auto open = [this](const Item &secret) -> Result<std::string> {
        LETO_TRY(opened, m_backend.call(request::RevealSecret{secret}).takeResult());
        return opened.value.shown();
    };
    ServedCopy copy{address, state.info.documentKind(), state.items.items()};
    copy.hasSecrets = std::ranges::any_of(copy.items, &Item::isSecret);
    if (copy.kind && copy.hasSecrets) {
        LETO_TRY(text, clearText(Document(*copy.kind, state.items), open));
        copy.items = {makeItem({std::string(DocumentKey), std::move(text)})};
    }
    // An application is served no comments.
    for (ItemPtr &item : copy.items) {
        LETO_TRY(value, item->isSecret() ? open(*item) : item->value.exported());
        item = makeItem({item->key, std::move(value), {}, item->type});
    }
    return copy;
}

} // namespace leto
