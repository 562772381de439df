#pragma once

#include "app/desktop/admin/admin_pane.h"
#include "core/model/records/delivery.h"

namespace leto {

/// The keys that applications sign their reads with.
class AccessKeysPane : public AdminPane {
    Q_OBJECT

public:
    explicit AccessKeysPane(Workspace &workspace);

signals:
    void keySelected(const std::optional<leto::AccessKey> &key);

protected:
    void reload() override;

private:
    const AccessKey &selected() const;
    /// The apps' environments in which the user may release.
    std::vector<Scope> places() const;
    QString whyNotSet(std::optional<KeyMode> mode) const;
    QString whyNotApprove() const;
    void showKeys(std::vector<AccessKey> keys);
    void askForKey();
    void showIssued(const IssuedAccessKey &issued);
    void askToApprove();
    void askToEnforce();
    void askToDisable();
    void askToDelete();
    /// Gives the instances of the key's app and environment, unless they cannot be read.
    void withInstances(const AccessKey &key, const std::function<void(const std::vector<Instance> &)> &then);

    std::vector<AccessKey> m_keys;
};

/// The instances of an access key's app and environment, those that do not sign first.
class SignersPane : public AdminPane {
    Q_OBJECT

public:
    explicit SignersPane(Workspace &workspace);

    void setKey(const std::optional<AccessKey> &key);

protected:
    void reload() override;

private:
    void showInstances(std::vector<Instance> instances);

    std::optional<AccessKey> m_key;
};

} // namespace leto
