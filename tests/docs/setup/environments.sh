# shellcheck shell=bash
letoctl create shop/{dev,staging,prod}/{application,db}
for environment in dev staging prod; do
    letoctl set shop/$environment/db db.host=$environment
done
letoctl set shop/staging db.pool=8
letoctl set shop/prod db.pool=1
letoctl set shop/prod db.pool=2
letoctl set shop/prod db.pool=4
printf 'db:\n  pool: 6\n' >app.yml
letoctl export shop/prod desired/
letoctl apply shop/staging/app.yml app.yml --create
letoctl set shop/staging cache.ttl=30
