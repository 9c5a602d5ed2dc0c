import { createContext, type ReactNode, use, useEffect, useState } from 'react';

const SHOWN_MS = 5000;

interface Toast {
  text: string;
  isError?: boolean;
}

const ToastContext = createContext<(toast: Toast) => void>(() => undefined);

export const useToast = () => use(ToastContext);

/** One message at a time. An error stays until it is closed. */
export function Toasts({ children }: { children: ReactNode }) {
  const [toast, setToast] = useState<Toast | null>(null);
  useEffect(() => {
    if (!toast || toast.isError) return;
    const timer = setTimeout(() => setToast(null), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [toast]);

  return (
    <ToastContext value={setToast}>
      {children}
      <div className="toasts" aria-live="polite">
        {toast && (
          <div className={`toast ${toast.isError ? 'bad' : ''}`}>
            <p>{toast.text}</p>
            <button type="button" className="small" onClick={() => setToast(null)}>
              Close
            </button>
          </div>
        )}
      </div>
    </ToastContext>
  );
}
