"""Learning action models by acting, on AMLGym's domains, beside pyperplan and OLAM."""
