import { ButtonLink } from '../../ui/action.js';

export function WaysToAdd() {
  return (
    <div className="actions">
      <ButtonLink does="importSheet" href="/import" className="primary">
        Import a spreadsheet
      </ButtonLink>
      <ButtonLink does="addWatch" href="/watches/new">
        Paste a URL
      </ButtonLink>
      <ButtonLink does="startDiscovery" href="/find">
        Search a shop
      </ButtonLink>
    </div>
  );
}
