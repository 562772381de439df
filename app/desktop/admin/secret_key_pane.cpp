#include "app/desktop/admin/secret_key_pane.h"

#include "app/desktop/workspace/rights.h"
#include "core/model/requests/secret_requests.h"

namespace leto {

SecretKeyPane::SecretKeyPane(Workspace &workspace)
    : AdminPane(workspace, tr("Secrets are sealed to this key. Its private half is in no store and no backup."),
                new TextTable("secretKey", tr("The key of the secrets"), {{tr("Public key")}, {tr("State"), 440}}))
{
    addButton(
        tr("Rotate…"), false, [this] { return obstacle(); },
        [this] {
            confirm(tr("This makes a new key and seals every secret in history to it. Afterwards, back up the key "
                       "file again, and copy it to every other node."),
                    tr("Rotate the key"), [this] { rotate(); });
        });
}

QString SecretKeyPane::obstacle() const
{
    if (m_rotating)
        return tr("The key is being rotated.");
    if (workspace().catalog().publicKey.empty())
        return tr("The store has no key yet.");
    return whyNot(workspace(), Role::Admin, Scope());
}

void SecretKeyPane::reload()
{
    if (isBarredBy(whyNot(workspace(), Feature::Secrets)))
        return;
    read(request::GetSecretKey{}, [this](const SecretKeyInfo &key) {
        table().setPlaceholder(tr("The store makes its key when the first item is marked as secret."));
        if (key.publicKey.empty())
            return table().setRows({});
        TextTable::Row row{{}, {printable(key.publicKey), tr("In use")}};
        if (!key.usable)
            row = {{}, {row.cells[0], tr("Its private half is missing here: secrets cannot be opened")}, Tone::Delete};
        table().setRows({row});
    });
}

void SecretKeyPane::rotate()
{
    m_rotating = true;
    updateButtons();
    message().showMessage(Banner::Kind::Notice, tr("Rotating the key…"));
    whenDone(workspace().settledAfter(workspace().backend().call(request::RotateSecretKey{})), this,
             [this](const Result<Rotation> &rotation) {
                 m_rotating = false;
                 updateButtons();
                 if (!rotation)
                     return message().showError(rotation.error().message);
                 message().showMessage(Banner::Kind::Success,
                                       fill(tr("The key is rotated. Namespaces resealed: %1. Back up the key file, and "
                                               "copy it to every other node."),
                                            rotation->namespaces));
             });
}

} // namespace leto
