"""Running the site: serving, backups, health and clearing."""
