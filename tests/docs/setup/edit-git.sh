# shellcheck shell=bash
git config --global user.name Mei
git config --global user.email mei@example.com
git init --quiet --initial-branch main files
printf 'log:\n  level: info\ndb:\n  pool: 8\n' >files/shop-dev.yml
printf 'log:\n  level: info\ndb:\n  pool: 4\n' | tee files/shop-prod.yml >files/bank-prod.yml
git -C files add .
git -C files commit --quiet --message Start
git clone --quiet --bare files config.git
