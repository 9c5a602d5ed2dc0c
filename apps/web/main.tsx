import { QueryClientProvider } from '@tanstack/react-query';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { Router } from 'wouter';
import { moveUnderBase, underBase, useLocationUnderBase } from './api/base.js';
import { queryClient } from './api/cache.js';
import { signInByLink } from './api/session.js';
import { App } from './shell/app.js';
import { Crash } from './shell/crash.js';
import { ignoreSecondClicks } from './ui/second-click.js';
import { Toasts } from './ui/toasts.js';
import './styles/index.css';

const root = createRoot(document.getElementById('page') as HTMLElement);

moveUnderBase();
ignoreSecondClicks();
// Release 0.1.0 kept a token here, where nothing would ever remove it.
localStorage.removeItem('pricewatch.token');

await signInByLink();
// A link that is opened in a tab which already shows the page does not load it again.
addEventListener('hashchange', signInByLink);

root.render(
  <StrictMode>
    <Crash>
      <QueryClientProvider client={queryClient}>
        <Toasts>
          <Router hook={useLocationUnderBase} hrefs={underBase}>
            <App />
          </Router>
        </Toasts>
      </QueryClientProvider>
    </Crash>
  </StrictMode>,
);
