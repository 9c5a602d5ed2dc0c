import { useEffect, useEffectEvent, useRef } from 'react';
import { underBase } from '../../api/base.js';

/** The shop's page, on an origin of its own. All that it can tell this page is a number. */
export function Picker({ url, onPick }: { url: string; onPick: (element: number) => void }) {
  const frame = useRef<HTMLIFrameElement>(null);
  const receive = useEffectEvent(({ source, data }: MessageEvent) => {
    if (source === frame.current?.contentWindow && Number.isInteger(data?.picked)) onPick(data.picked);
  });
  useEffect(() => {
    addEventListener('message', receive);
    return () => removeEventListener('message', receive);
  }, []);
  return (
    <iframe
      ref={frame}
      className="picker"
      title="The shop's page"
      sandbox="allow-scripts"
      src={underBase(url)}
    />
  );
}
